import pytest
from django.core.exceptions import ImproperlyConfigured

from copilot.backends.choice import ModelChoice, configured


@pytest.mark.parametrize(
    ("model", "url", "expected"),
    [
        ("local", "", ModelChoice("local", "HuggingFaceTB/SmolLM3-3B")),
        ("local//srv/model.gguf", "", ModelChoice("local", "/srv/model.gguf")),
        ("vllm/Qwen/Qwen3-8B", "", ModelChoice("vllm", "Qwen/Qwen3-8B", "http://127.0.0.1:8001/v1")),
        ("ollama/qwen3:8b", "http://gpu.test:11434/", ModelChoice("ollama", "qwen3:8b", "http://gpu.test:11434/v1")),
        ("openai/any", "https://proxy.test/llm/", ModelChoice("openai", "any", "https://proxy.test/llm")),
    ],
)
def test_the_settings_name_a_model(settings, model, url, expected):
    settings.COPILOT_MODEL, settings.COPILOT_BASE_URL = model, url
    assert configured() == expected


@pytest.mark.parametrize(
    ("model", "url", "key", "complaint"),
    [
        ("gpt-4o", "", "", "Use local, local/PATH_OR_HUB_NAME"),
        ("vllm/", "", "", "Use local, local/PATH_OR_HUB_NAME"),
        ("openai/gpt-4o", "", "", "needs COPILOT_API_KEY"),
        ("gemini/gemini-2.5-flash", "", "", "needs COPILOT_API_KEY"),
        ("vllm/smol", "gpu.test:8001", "", "not an http"),
        ("vllm/smol", "http://gpu.test:port", "", "not an http"),
        ("vllm/smol", "http://me:secret@gpu.test", "", "cannot hold a login"),
        ("vllm/smol", "", "“key”", "Copy it again"),
    ],
)
def test_bad_settings_say_what_to_change(settings, model, url, key, complaint):
    settings.COPILOT_MODEL, settings.COPILOT_BASE_URL, settings.COPILOT_API_KEY = model, url, key
    with pytest.raises(ImproperlyConfigured, match=complaint):
        configured()


def test_a_choice_prints_without_its_key():
    choice = ModelChoice("vllm", "smol", "http://gpu.test/v1", "sk-secret")
    assert str(choice) == "vllm/smol"
    assert "sk-secret" not in repr(choice)
