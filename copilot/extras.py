"""The command that adds an extra to this installation. On the public index, the package's name is not ours."""

import json
import shlex
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import unquote, urlsplit

PACKAGE = "leave-copilot"
ROOT = Path(__file__).resolve().parents[1]


def install_command(extra: str) -> str:
    pip = [sys.executable, "-m", "pip", "install"]
    if (ROOT / "manage.py").is_file():
        return shlex.join([*pip, "-e", f"{ROOT}[{extra}]"])
    with suppress(PackageNotFoundError):
        # Installers record where the package came from, as PEP 610 lays down.
        origin = json.loads(distribution(PACKAGE).read_text("direct_url.json") or "{}")
        if vcs := origin.get("vcs_info"):
            return shlex.join([*pip, f"{PACKAGE}[{extra}] @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"])
        if (url := urlsplit(origin.get("url", ""))).scheme in ("http", "https"):
            return shlex.join([*pip, f"{PACKAGE}[{extra}] @ {origin['url']}"])
        if url.scheme == "file" and Path(unquote(url.path)).exists():
            return shlex.join([*pip, f"{unquote(url.path)}[{extra}]"])
    return shlex.join([*pip, f".[{extra}]"]) + "  # in a clone of this project"
