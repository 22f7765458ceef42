"""What stops a training command, said before the slow part begins."""

import shutil
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import psutil
from django.core.management import CommandError

from copilot.extras import install_command

TRAINING_EXTRA = ("torch", "transformers", "trl", "peft", "accelerate", "datasets", "matplotlib")


class TrainingProblem(CommandError):
    pass


def require_training_extra() -> None:
    if missing := [name for name in TRAINING_EXTRA if find_spec(name) is None]:
        raise TrainingProblem(
            f"This needs packages that are not installed ({', '.join(missing)}). "
            f"Run `make install-training`, or: {install_command('training')}"
        )


def free_memory() -> int:
    limits = [psutil.virtual_memory().available]
    # A container's limit, which psutil does not see.
    with suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits)


def require_memory(needed: float, free: float, what: str) -> None:
    if needed > free:
        raise TrainingProblem(
            f"This needs about {needed / 1e9:.1f} GB of {what}, and {free / 1e9:.1f} GB is free. "
            "Close other programs, or choose a smaller base model or --batch-size."
        )


def require_disk(folder: Path, needed: float) -> None:
    existing = next(each for each in (folder.resolve(), *folder.resolve().parents) if each.exists())
    if not existing.is_dir():
        raise TrainingProblem(f"{existing} is a file, so {folder} cannot be a folder.")
    if needed > (free := shutil.disk_usage(existing).free):
        raise TrainingProblem(
            f"This needs about {needed / 1e9:.1f} GB of disk for {folder}, and {free / 1e9:.1f} GB is free."
        )
