"""One llama.cpp model and its context, through the C API. Not thread-safe.

`llama_cpp.Llama` is not used: it keeps a row of scores for every token of a batch, and copies saved states in memory.
"""

import ctypes
import logging
import math
import os
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import llama_cpp
import numpy as np
import psutil
from numpy.typing import NDArray

from copilot.backends.errors import ModelUnavailable

logger = logging.getLogger(__name__)

CONTEXT_TOKENS = 6144
BATCH_TOKENS = 128
# On a CPU, flash attention pays only for batches of 64 tokens or more, and most batches here are a few tokens.
FLASH_ATTENTION = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
# Eight-bit keys are faster behind a long prefix, but do not fit every head size.
KEY_TYPES = (llama_cpp.GGML_TYPE_Q8_0, llama_cpp.GGML_TYPE_F16)
# Writing is bound by memory bandwidth, which a few cores use up.
MAX_THREADS = 16

_recent_errors: deque[str] = deque(maxlen=4)


def _note(level: int, text: bytes, data: ctypes.c_void_p) -> None:
    line = text.decode(errors="replace").strip()
    logger.debug("%s", line)
    if "error" in line or "failed" in line:
        _recent_errors.append(line)


_log_callback = llama_cpp.llama_log_callback(_note)


def usable_cores() -> int:
    """llama.cpp's threads spin while they wait for each other, so one too many is far worse than one too few."""
    limits = [MAX_THREADS, psutil.cpu_count(logical=False) or os.cpu_count() or 1]
    if hasattr(os, "sched_getaffinity"):
        limits.append(len(os.sched_getaffinity(0)))
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        limits.append(math.ceil(int(quota) / int(period)))
    return min(limits)


class Runtime:
    def __init__(self, path: Path) -> None:
        llama_cpp.llama_log_set(_log_callback, ctypes.c_void_p())
        llama_cpp.llama_backend_init()
        _recent_errors.clear()

        model_options = llama_cpp.llama_model_default_params()
        # The weights are repacked for the CPU as they load. A mapped file would stay resident beside that copy.
        model_options.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
        model = llama_cpp.llama_model_load_from_file(bytes(path), model_options)
        if not model:
            raise _load_failure(path)

        self.context_size: int = min(CONTEXT_TOKENS, llama_cpp.llama_model_n_ctx_train(model))
        options = llama_cpp.llama_context_default_params()
        options.n_ctx = self.context_size
        options.n_batch = options.n_ubatch = BATCH_TOKENS
        options.n_threads = options.n_threads_batch = usable_cores()
        options.flash_attn_type = FLASH_ATTENTION
        for key_type in KEY_TYPES:
            options.type_k = key_type
            if context := llama_cpp.llama_init_from_model(model, options):
                break
        vocab = llama_cpp.llama_model_get_vocab(model)
        if not context or not vocab:
            llama_cpp.llama_model_free(model)
            raise _load_failure(path)

        self._model, self._context, self.vocab = model, context, vocab
        self._vocab_size = llama_cpp.llama_vocab_n_tokens(vocab)
        self.chat_template: str = (llama_cpp.llama_model_chat_template(model, None) or b"").decode()
        name = ctypes.create_string_buffer(256)
        llama_cpp.llama_model_meta_val_str(model, b"general.name", name, len(name))
        self.name = name.value.decode(errors="replace")
        file = path.stat()
        # Everything that a saved state depends on.
        self.identity = repr(
            (path.resolve(), file.st_size, file.st_mtime_ns, llama_cpp.__version__, FLASH_ATTENTION, key_type)
        )
        self.tokens: list[int] = []
        """What the KV cache holds."""

    def close(self) -> None:
        llama_cpp.llama_free(self._context)
        llama_cpp.llama_model_free(self._model)

    def evaluate(self, tokens: Sequence[int]) -> None:
        """Appends at most BATCH_TOKENS."""
        array = (llama_cpp.llama_token * len(tokens))(*tokens)
        status = llama_cpp.llama_decode(self._context, llama_cpp.llama_batch_get_one(array, len(tokens)))
        if status != 0:
            self.truncate(0)
            raise ModelUnavailable(f"llama.cpp could not run the model (code {status}). Check free memory.")
        self.tokens += tokens

    def next_token_scores(self) -> NDArray[np.float32]:
        """A view that the next `evaluate` overwrites."""
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._context, -1), (self._vocab_size,))

    def truncate(self, length: int) -> None:
        memory = llama_cpp.llama_get_memory(self._context)
        assert memory is not None
        # A recurrent model cannot forget only its latest tokens.
        if length == 0 or not llama_cpp.llama_memory_seq_rm(memory, 0, length, -1):
            llama_cpp.llama_memory_clear(memory, False)
            length = 0
        del self.tokens[length:]

    def save_state(self, path: Path) -> bool:
        array = (llama_cpp.llama_token * len(self.tokens))(*self.tokens)
        return bool(llama_cpp.llama_state_seq_save_file(self._context, bytes(path), 0, array, len(self.tokens)))

    def load_state(self, path: Path) -> bool:
        self.truncate(0)
        array, count = (llama_cpp.llama_token * self.context_size)(), ctypes.c_size_t()
        if not llama_cpp.llama_state_seq_load_file(
            self._context, bytes(path), 0, array, len(array), ctypes.byref(count)
        ):
            self.truncate(0)
            return False
        self.tokens = list(array[: count.value])
        return True


def _load_failure(path: Path) -> ModelUnavailable:
    reason = _recent_errors[0] if _recent_errors else "no reason given"
    return ModelUnavailable(
        f"llama.cpp could not load {path} ({reason}). Check that it is a whole GGUF file and that memory is free."
    )
