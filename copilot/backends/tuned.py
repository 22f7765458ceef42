"""How the copilot knows a model that `export_model` made: by its name, which a GGUF file also carries."""

import re

# The version is that of the prompt in `planner/masking.py`.
MARK = "leave-copilot-v1"
CONFIG_KEY = "served_name"


def is_tuned(name: str) -> bool:
    return bool(re.search(rf"{MARK}(?!\d)", name))


def served_name(label: str) -> str:
    """In characters that vLLM, Ollama and a shell all take as they are."""
    label = re.sub(r"[^a-z0-9]+", "-", label.lower())[:40].strip("-")
    return label if is_tuned(label) else f"{label}-{MARK}".lstrip("-")
