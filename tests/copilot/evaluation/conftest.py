import os
import subprocess
import sys

import pytest

from tests.server import ROOT


@pytest.fixture(scope="session")
def manage(running_model, tmp_path_factory):
    """Runs a command as an installation would whose own database, broker and MCP server must not be touched."""
    installation = tmp_path_factory.mktemp("installation")
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "leaveapp.project.settings",
        "LEAVE_DATA_DIR": str(installation),
        "TMPDIR": str(tmp_path_factory.mktemp("temporary")),
        "COPILOT_MODEL": "vllm/scripted",
        "COPILOT_DRIVER": "native",
        "COPILOT_BASE_URL": running_model.url,
        "COPILOT_MCP_URL": f"{running_model.url}/not-the-mcp-server",
        "CHAT_RATE_LIMIT": "1",
    }

    def start(*arguments):
        command = [sys.executable, "manage.py", *map(str, arguments)]
        return subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    def run(*arguments):
        process = start(*arguments)
        output, errors = process.communicate()
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    run.start, run.environment = start, environment
    return run
