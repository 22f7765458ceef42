"""Refusing to start what the disk cannot hold."""

import shutil
from pathlib import Path

from copilot.backends.errors import ModelUnavailable


def require_space(folder: Path, needed: int, *, setting: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise ModelUnavailable(
            f"The model needs {needed / 1e9:.1f} GB in {folder}, which has {free / 1e9:.1f} GB free. "
            f"Make room, or point {setting} at another disk."
        )
