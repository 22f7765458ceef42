"""The model's state after reading a prompt's fixed opening, kept on disk so that a restart need not read it again."""

import hashlib
import json
import logging
import time
import uuid
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from copilot.backends.local.runtime import Runtime

logger = logging.getLogger(__name__)

KEEP = 4
ABANDONED_AFTER_SECONDS = 3600


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    differences = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


class SavedPrefixes:
    """Each prefix is a `.state` file and a `.json` file with its tokens and checksum. Any of them may be deleted."""

    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self._folder, self._runtime = folder, runtime
        self._model_key = _digest(runtime.identity)
        self._known: dict[Path, tuple[list[int], int]] = {}
        for index in folder.glob(f"{self._model_key}-*.json"):
            with suppress(OSError, ValueError, KeyError, TypeError):
                entry = json.loads(index.read_bytes())
                self._known[index.with_suffix(".state")] = (list(entry["tokens"]), entry["checksum"])

    def restore(self, tokens: Sequence[int], *, at_least: int) -> None:
        """Loads the state that shares most with `tokens`, if that is `at_least` tokens."""
        shared = {path: shared_length(saved, tokens) for path, (saved, _) in self._known.items()}
        for path in sorted(shared, key=shared.__getitem__, reverse=True):
            if shared[path] < at_least:
                return
            # llama.cpp checks only the layout: damaged numbers would load, and spoil every answer.
            if _checksum(path) == self._known[path][1] and self._runtime.load_state(path):
                with suppress(OSError):
                    path.touch()
                return
            del self._known[path]

    def save(self) -> None:
        tokens = list(self._runtime.tokens)
        path = self._folder / f"{self._model_key}-{_digest(repr(tokens))}.state"
        if path in self._known:
            return
        partial = self._folder / f"{uuid.uuid4().hex}.partial"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._prune(keep=KEEP - 1)
            if not self._runtime.save_state(partial) or (checksum := _checksum(partial)) is None:
                raise OSError("llama.cpp could not write the file")
            partial.replace(path)
            path.with_suffix(".json").write_text(json.dumps({"tokens": tokens, "checksum": checksum}))
            self._known[path] = (tokens, checksum)
        except OSError as error:
            logger.warning("The next start will be slower: could not save to %s (%s).", self._folder, error)
            with suppress(OSError):
                partial.unlink()

    def _prune(self, keep: int) -> None:
        for path in sorted(self._folder.glob("*.state"), key=lambda path: path.stat().st_mtime, reverse=True)[keep:]:
            path.with_suffix(".json").unlink(missing_ok=True)
            path.unlink(missing_ok=True)
            self._known.pop(path, None)
        for path in self._folder.glob("*.partial"):
            if path.stat().st_mtime < time.time() - ABANDONED_AFTER_SECONDS:
                path.unlink(missing_ok=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _checksum(path: Path) -> int | None:
    checksum = 0
    try:
        with path.open("rb") as file:
            while chunk := file.read(1 << 20):
                checksum = zlib.crc32(chunk, checksum)
    except OSError:
        return None
    return checksum
