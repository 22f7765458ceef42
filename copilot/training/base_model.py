"""The model to start from. Its size is known from its configuration, before any weights are fetched."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import constants, try_to_load_from_cache
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

from copilot.training import chat_template
from copilot.training.problems import TrainingProblem, require_disk

# What PyTorch and Transformers take before any weights.
RUNTIME_BYTES = 1e9


@dataclass(frozen=True)
class Base:
    name: str
    config: Any
    tokenizer: Any
    weights: int

    def require_disk_for_download(self) -> None:
        if not Path(self.name).is_dir():
            fetched = Path(str(try_to_load_from_cache(self.name, "config.json"))).parent.glob("*.safetensors")
            require_disk(Path(constants.HF_HUB_CACHE), 2 * self.weights - sum(each.stat().st_size for each in fetched))

    def load(self, dtype: Any) -> Any:
        try:
            return AutoModelForCausalLM.from_pretrained(self.name, dtype=dtype, use_safetensors=True)
        except OSError as error:
            raise _unusable(self.name, error) from error


def look_up(name: str) -> Base:
    try:
        config = AutoConfig.from_pretrained(name)
        # AutoTokenizer would rebuild SmolLM2's without its rule for digits, which llama.cpp applies.
        tokenizer = PreTrainedTokenizerFast.from_pretrained(name)
        with torch.device("meta"):
            weights = AutoModelForCausalLM.from_config(config).num_parameters()
    except (OSError, ValueError) as error:
        raise _unusable(name, error) from error
    if not {"<|im_start|>", chat_template.END} <= tokenizer.get_vocab().keys():
        raise TrainingProblem(f"{name} has no ChatML tokens. Choose a base that has, such as SmolLM2, SmolLM3 or Qwen.")
    tokenizer.chat_template, tokenizer.eos_token = chat_template.JINJA, chat_template.END
    return Base(name, config, tokenizer, weights)


def _unusable(name: str, error: Exception) -> TrainingProblem:
    reason = str(error).strip().splitlines()[0]
    return TrainingProblem(f"Cannot load {name} as a language model, from a folder or the hub: {reason}")
