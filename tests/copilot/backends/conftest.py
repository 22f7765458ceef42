import socket

import pytest

from tests.copilot.backends.endpoint import Endpoint


@pytest.fixture(autouse=True)
def models_dir(settings, tmp_path):
    settings.COPILOT_MODELS_DIR = tmp_path / "models"
    settings.COPILOT_BASE_URL = settings.COPILOT_API_KEY = settings.COPILOT_DRIVER = ""
    return settings.COPILOT_MODELS_DIR


@pytest.fixture
def endpoint(settings, models_dir):
    with Endpoint() as server:
        settings.COPILOT_MODEL, settings.COPILOT_BASE_URL = "vllm/smol", f"{server.url}/v1"
        yield server
        server.stopping.set()


@pytest.fixture
def dead_url():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{listener.getsockname()[1]}"
