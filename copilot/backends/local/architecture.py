"""Which safetensors checkpoints can be converted here."""

import json
from pathlib import Path
from typing import Any

from copilot.backends.errors import ModelUnavailable

ARCHITECTURES = ("llama", "smollm3")
USE_A_GGUF = "Point COPILOT_MODEL at a GGUF build of it (local/OWNER/REPO-GGUF), or serve it with vLLM."


def read_config(folder: Path) -> dict[str, Any]:
    try:
        config: dict[str, Any] = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise ModelUnavailable(
            f"{folder} has no GGUF file and no readable config.json. Check COPILOT_MODEL."
        ) from error

    if config.get("model_type") not in ARCHITECTURES:
        raise ModelUnavailable(
            f"Only {' and '.join(ARCHITECTURES)} models are converted here, and this one is "
            f"{config.get('model_type')}. {USE_A_GGUF}"
        )
    # Transformers 5 gathers the rotary settings under one key.
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    if rope.get("rope_type", rope.get("type", "default")) != "default":
        raise ModelUnavailable(f"This model scales its rotary embeddings, which is not converted here. {USE_A_GGUF}")
    if config.get("quantization_config"):
        raise ModelUnavailable(f"This model is already quantised for another runtime. {USE_A_GGUF}")
    return config | {"rope_theta": rope.get("rope_theta", config.get("rope_theta", 10000))}
