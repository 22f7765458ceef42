"""The small files beside the database."""

from pathlib import Path

from django.core.management.utils import get_random_secret_key


def secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(get_random_secret_key())
    return path.read_text().strip()


def clock_offset(data_dir: Path) -> float:
    """Seconds by which `up --now` has moved a demo's clock, so that other commands agree with the server."""
    path = data_dir / "clock_offset"
    return float(path.read_text()) if path.exists() else 0.0


def keep_clock_offset(data_dir: Path, seconds: float) -> None:
    (data_dir / "clock_offset").write_text(str(seconds))
