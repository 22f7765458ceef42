"""`python -m copilot.backends.local.converting FOLDER OUT.gguf [--unquantised]`: safetensors to GGUF, without torch.

Prints its progress as one fraction a line.
"""

import ctypes
import json
import math
import os
import re
import sys
from pathlib import Path
from typing import Any

import gguf
import llama_cpp
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from copilot.backends import tuned
from copilot.backends.errors import ModelUnavailable
from copilot.backends.local.architecture import USE_A_GGUF, read_config
from copilot.backends.local.runtime import usable_cores

# numpy has no bfloat16, so those values pass through as 16-bit integers.
STORAGE: dict[str, tuple[type[np.generic], gguf.GGMLQuantizationType]] = {
    "BF16": (np.uint16, gguf.GGMLQuantizationType.BF16),
    "F16": (np.float16, gguf.GGMLQuantizationType.F16),
    "F32": (np.float32, gguf.GGMLQuantizationType.F32),
}
# Below this many weights, four bits cost much accuracy and save little time.
FOUR_BITS_FROM = 1_000_000_000
SHARE_OF_COPYING = 0.3


def convert(folder: Path, result: Path, quantise: bool = True) -> None:
    config = read_config(folder)
    tensors = _read_tensors(folder)
    unquantised = result.with_suffix(".unquantised")
    writer = gguf.GGUFWriter(unquantised, config["model_type"])
    if name := config.get(tuned.CONFIG_KEY):
        writer.add_name(name)
    _add_shape(writer, config)
    _add_vocabulary(writer, folder, config)
    _write_tensors(writer, tensors, config)
    writer.close()
    if not quantise:
        unquantised.replace(result)
        return
    _quantise(unquantised, result, weights=sum(math.prod(tensor.shape) for tensor in tensors.values()))
    unquantised.unlink()


def _read_tensors(folder: Path) -> dict[str, LocalTensor]:
    index = folder / "model.safetensors.index.json"
    files = set(json.loads(index.read_bytes())["weight_map"].values()) if index.exists() else {"model.safetensors"}
    return {
        name: tensor
        for file in sorted(files)
        for name, tensor in SafetensorsLocal(folder / file).tensors.items()
        if not name.endswith("rotary_emb.inv_freq")
    }


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    heads = config["num_attention_heads"]
    head_size = config.get("head_dim") or config["hidden_size"] // heads
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config.get("num_key_value_heads", heads))
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_pre_tokenizer(tokenizer, config))
    entries = {number: (text, gguf.TokenType.NORMAL) for text, number in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        entries[added["id"]] = (added["content"], kind)
    rows = [entries.get(number, (f"[PAD{number}]", gguf.TokenType.UNUSED)) for number in range(config["vocab_size"])]
    writer.add_token_list([text for text, _ in rows])
    writer.add_token_types([kind for _, kind in rows])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def _pre_tokenizer(tokenizer: dict[str, Any], config: dict[str, Any]) -> str:
    """llama.cpp knows the rules that split text into words only by name."""
    rules = json.dumps(tokenizer["pre_tokenizer"])
    if "ByteLevel" in rules and r"\\p{N}{1,3}" in rules:
        return "smaug-bpe" if config["model_type"] == "smollm3" else "llama-bpe"
    if "ByteLevel" in rules and '"individual_digits": true' in rules and "Split" not in rules:
        return "smollm"
    raise ModelUnavailable(f"Its tokeniser is not of the SmolLM or Llama 3 kind. {USE_A_GGUF}")


def _write_tensors(writer: gguf.GGUFWriter, tensors: dict[str, LocalTensor], config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in tensors.items():
        gguf_name = names.get_name(name, try_suffixes=(".weight", ".bias"))
        if gguf_name is None or tensor.dtype not in STORAGE:
            raise ModelUnavailable(f"It has an unexpected tensor, {name} ({tensor.dtype}). {USE_A_GGUF}")
        storage, kind = STORAGE["F32" if len(tensor.shape) == 1 else tensor.dtype]
        dtype = np.dtype(storage)
        writer.add_tensor_info(gguf_name, tensor.shape, dtype, math.prod(tensor.shape) * dtype.itemsize, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for count, (name, tensor) in enumerate(tensors.items(), 1):
        writer.write_tensor_data(_values(name, tensor, config))
        _report(SHARE_OF_COPYING * count / len(tensors))


def _values(name: str, tensor: LocalTensor, config: dict[str, Any]) -> NDArray[Any]:
    values = tensor.mmap_bytes().view(STORAGE[tensor.dtype][0]).reshape(tensor.shape)
    if values.ndim == 1:
        # llama.cpp wants norms and biases in 32 bits. A bfloat16 is the upper half of a float32.
        wide = tensor.dtype == "BF16"
        values = (values.astype(np.uint32) << 16).view(np.float32) if wide else values.astype(np.float32)
    if ".q_proj." in name or ".k_proj." in name:
        heads = config["num_attention_heads"]
        if ".k_proj." in name:
            heads = config.get("num_key_value_heads", heads)
        # Transformers rotates a head's two halves against each other; llama.cpp rotates neighbours.
        values = values.reshape(heads, 2, -1, *values.shape[1:]).swapaxes(1, 2).reshape(values.shape)
    return values


def _quantise(source: Path, result: Path, weights: int) -> None:
    log: list[bytes] = []

    def follow(level: int, text: bytes, data: ctypes.c_void_p) -> None:
        log.append(text)
        if step := re.match(rb"\[\s*(\d+)/\s*(\d+)\]", text):
            _report(SHARE_OF_COPYING + (1 - SHARE_OF_COPYING) * int(step[1]) / int(step[2]))

    callback = llama_cpp.llama_log_callback(follow)
    llama_cpp.llama_log_set(callback, ctypes.c_void_p())
    options = llama_cpp.llama_model_quantize_default_params()
    options.nthread = usable_cores()
    large = weights >= FOUR_BITS_FROM
    options.ftype = llama_cpp.LLAMA_FTYPE_MOSTLY_Q4_0 if large else llama_cpp.LLAMA_FTYPE_MOSTLY_Q8_0
    if llama_cpp.llama_model_quantize(bytes(source), bytes(result), ctypes.byref(options)) != 0:
        raise ModelUnavailable(log[-1].decode(errors="replace").strip())


def _report(fraction: float) -> None:
    try:
        print(f"{fraction:.3f}", flush=True)
    except BrokenPipeError:
        # Whoever wanted the result was killed. An exception would not get out of llama.cpp's callback.
        os._exit(1)


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]), quantise="--unquantised" not in sys.argv)
    except ModelUnavailable as error:
        sys.exit(error.advice)
