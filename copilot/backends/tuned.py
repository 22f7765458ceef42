"""How the copilot knows a model that `export_model` made: by its name, which a GGUF file also carries."""

import re

from copilot.backends.errors import ModelUnavailable

# The version is that of the prompt in `planner/masking.py`, and of the verbs.
MARK = "leave-copilot-v2"
CONFIG_KEY = "served_name"
_ANY_VERSION = re.compile(r"leave-copilot-v\d+")


def is_tuned(name: str) -> bool:
    return MARK in _ANY_VERSION.findall(name)


def require_current(name: str) -> None:
    if _ANY_VERSION.search(name) and not is_tuned(name):
        raise ModelUnavailable(
            f"{name} was tuned for another release, whose plans this one cannot read. Set COPILOT_MODEL=local, "
            "and retrain it with build_dataset, train and export_model, as CHANGELOG.md shows."
        )


def served_name(label: str) -> str:
    """In characters that vLLM, Ollama and a shell all take as they are."""
    label = re.sub(r"[^a-z0-9]+", "-", _ANY_VERSION.sub("", label.lower()))[:40]
    return f"{label.strip('-')}-{MARK}".lstrip("-")
