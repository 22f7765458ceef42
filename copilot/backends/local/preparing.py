"""From the name in COPILOT_MODEL to a GGUF file on disk, doing the slow steps once."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from django.conf import settings

from copilot.backends.errors import ModelUnavailable
from copilot.backends.local.architecture import read_config
from copilot.backends.local.disk import require_space
from copilot.backends.local.gguf_files import best_gguf
from copilot.backends.local.progress import ModelState, Report

HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(?<!\.gguf)(/.+\.gguf)?")
# The unquantised GGUF and the quantised one exist side by side for a moment.
SPACE_PER_WEIGHT_BYTE = 1.6


def prepared(name: str) -> Path | None:
    """The model's GGUF file if no work is left to do. Never uses the network."""
    path = Path(name).expanduser()
    if path.is_file():
        return path
    if path.is_dir() and (gguf := best_gguf(entry.name for entry in path.iterdir())):
        return path / gguf
    converted = _converted_path(name)
    if converted.is_file():
        return converted
    pointer = converted.with_suffix(".path")
    if pointer.is_file() and (downloaded := Path(pointer.read_text(encoding="utf-8"))).is_file():
        return downloaded
    return None


def prepare(name: str, report: Report) -> Path:
    if ready := prepared(name):
        return ready
    source = Path(name).expanduser()
    if not source.is_dir() and not HUB_NAME.fullmatch(name):
        raise ModelUnavailable(f"There is no file or folder {name}, and it is not a hub name. Check COPILOT_MODEL.")

    # Both come with the `local` extra, which `prepared` must work without.
    from filelock import FileLock

    from copilot.backends.local.hub import fetch

    target = _converted_path(name)
    target.parent.mkdir(parents=True, exist_ok=True)
    report(ModelState("converting" if source.is_dir() else "downloading", None, name))
    with FileLock(target.parent / "preparing.lock"):
        if ready := prepared(name):
            return ready
        if not source.is_dir():
            source = fetch(name, report)
        if source.is_file():
            target.with_suffix(".path").write_text(str(source), encoding="utf-8")
            return source
        _convert(source, target, name, report)
        for older in target.parent.glob("*.gguf"):
            if older != target and older.name.rpartition("@")[0] == target.name.rpartition("@")[0]:
                older.unlink()
    return target


def _converted_path(name: str) -> Path:
    """A folder is converted again when its files change; a hub model stays as first downloaded."""
    folder = Path(name).expanduser().resolve()
    if folder.is_dir():
        files = sorted(file for kind in ("*.safetensors", "*.json", "*.jinja") for file in folder.glob(kind))
        version = _digest([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])
        stem = f"{folder.name}-{_digest(str(folder))}@{version}"
    else:
        stem = f"{name.replace('/', '--')}@hub"
    return Path(settings.COPILOT_MODELS_DIR) / f"{stem}.gguf"


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:8]


def _convert(folder: Path, target: Path, name: str, report: Report) -> None:
    read_config(folder)
    # Under the lock, any scratch folder was left by a process that was killed.
    for abandoned in target.parent.glob("converting-*/"):
        shutil.rmtree(abandoned, ignore_errors=True)
    weight_bytes = sum(file.stat().st_size for file in folder.glob("model*.safetensors"))
    require_space(target.parent, int(weight_bytes * SPACE_PER_WEIGHT_BYTE), setting="COPILOT_MODELS_DIR")
    write_gguf(folder, target, name, report)


def write_gguf(folder: Path, target: Path, name: str, report: Report, quantise: bool = True) -> None:
    command = [sys.executable, "-m", "copilot.backends.local.converting", str(folder)]
    report(ModelState("converting", 0, name))
    with tempfile.TemporaryDirectory(prefix="converting-", dir=target.parent) as scratch:
        result, log = Path(scratch, "model.gguf"), Path(scratch, "errors.log")
        # A process of its own, so that the server's memory does not grow by the size of the weights.
        with (
            log.open("wb") as errors,
            subprocess.Popen(
                [*command, str(result), *([] if quantise else ["--unquantised"])],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdout=subprocess.PIPE,
                stderr=errors,
            ) as process,
        ):
            for line in process.stdout or ():
                report(ModelState("converting", float(line), name))
        if process.returncode != 0:
            lines = log.read_text(errors="replace").strip().splitlines()
            reason = lines[-1] if lines else f"The converter ended with code {process.returncode}; check free memory."
            raise ModelUnavailable(f"Could not convert {name}. {reason}")
        with result.open("r+b") as file:
            os.fsync(file.fileno())
        result.replace(target)
