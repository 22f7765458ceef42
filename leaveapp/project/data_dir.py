"""The small files beside the database. Several processes may start at once, so each file appears whole."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.management.utils import get_random_secret_key


def secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not path.exists():
        with NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            print(get_random_secret_key(), file=draft, flush=True)
            os.link(draft.name, path)
    return path.read_text().strip()


def clock_offset(data_dir: Path) -> float:
    """Seconds by which `up --now` has moved a demo's clock, so that other commands agree with the server."""
    return float(read(data_dir / "clock_offset") or 0)


def keep_clock_offset(data_dir: Path, seconds: float) -> None:
    write(data_dir / "clock_offset", str(seconds))


def read(path: Path) -> str:
    return path.read_text() if path.exists() else ""


def write(path: Path, text: str) -> None:
    with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
    Path(draft.name).replace(path)
