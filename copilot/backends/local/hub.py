"""Fetching a model from the Hugging Face hub, into the hub client's own cache."""

import io
import re
from collections.abc import Callable, Collection
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import HfApi, constants, hf_hub_download, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tqdm import tqdm

from copilot.backends.errors import ModelUnavailable
from copilot.backends.local.architecture import read_config
from copilot.backends.local.disk import require_space
from copilot.backends.local.gguf_files import best_gguf
from copilot.backends.local.progress import ModelState, Report

CHECKPOINT_FILES = [
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
    "model*.safetensors*",
]


def fetch(name: str, report: Report) -> Path:
    """Returns a GGUF file or a safetensors folder for `owner/repo` or `owner/repo/file.gguf`."""
    owner, repo_name, *file_path = name.split("/")
    repo, file = f"{owner}/{repo_name}", "/".join(file_path)
    report(ModelState("downloading", None, name))
    try:
        return _download(repo, file, report)
    except HFValidationError as error:
        raise ModelUnavailable(f"{name} is neither a path nor a hub name. Check COPILOT_MODEL.") from error
    except (OSError, httpx2.HTTPError) as error:
        if cached := _already_downloaded(repo, file):
            return cached
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise ModelUnavailable(
                f"{name} is not a path here, and the hub has no such model or refuses it. "
                "Check COPILOT_MODEL; a private or gated model needs HF_TOKEN."
            ) from error
        raise ModelUnavailable(
            f"Could not download {name} ({type(error).__name__}). Check the connection to {constants.ENDPOINT}, "
            "or copy the model here and set COPILOT_MODEL=local/PATH."
        ) from error


def _download(repo: str, file: str, report: Report) -> Path:
    listing = HfApi().model_info(repo, files_metadata=True, timeout=30).siblings or []
    sizes = {entry.rfilename: entry.size or 0 for entry in listing}
    gguf = file or best_gguf(sizes)
    wanted = _parts_of(gguf, sizes) if gguf else _checkpoint_files(sizes)
    if not wanted:
        raise ModelUnavailable(f"{repo} has no {file or 'GGUF file and no safetensors model'}. Check COPILOT_MODEL.")
    if not gguf:
        # Refuse an architecture before its gigabytes are fetched.
        read_config(Path(hf_hub_download(repo, "config.json")).parent)

    # A mirror may list files without their sizes.
    sizes = {name: sizes[name] or hf_hub_download(repo, name, dry_run=True).file_size or 0 for name in wanted}
    missing = sum(sizes[name] for name in wanted if not isinstance(try_to_load_from_cache(repo, name), str))
    require_space(Path(constants.HF_HUB_CACHE), missing, setting="HF_HOME")
    total, done = max(1, sum(sizes.values())), 0

    def on_bytes(count: float) -> None:
        report(ModelState("downloading", min(1, (done + count) / total), repo))

    paths = []
    for name in wanted:
        paths.append(Path(hf_hub_download(repo, name, tqdm_class=_silent_bar(on_bytes))))
        done += sizes[name]
        on_bytes(0)
    return paths[0] if gguf else paths[0].parent


def _parts_of(gguf: str, names: Collection[str]) -> list[str]:
    pattern = re.sub(r"-\d{5}-of-", "-?????-of-", gguf)
    return sorted(name for name in names if fnmatch(name, pattern))


def _checkpoint_files(names: Collection[str]) -> list[str]:
    files = [name for name in names if "/" not in name and any(fnmatch(name, kind) for kind in CHECKPOINT_FILES)]
    return files if "config.json" in files and any(name.endswith(".safetensors") for name in files) else []


def _already_downloaded(repo: str, file: str) -> Path | None:
    for patterns in [[file]] if file else [CHECKPOINT_FILES, ["*.gguf"]]:
        try:
            folder = Path(snapshot_download(repo, allow_patterns=patterns, local_files_only=True))
        except OSError:
            continue
        gguf = file or best_gguf([path.name for path in folder.iterdir()])
        if gguf and (folder / gguf).is_file():
            return folder / gguf
        if not gguf and any(folder.glob("*.safetensors")):
            return folder
    return None


def _silent_bar(on_bytes: Callable[[float], None]) -> Any:
    """The hub client reports progress only to a tqdm class."""

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.update(file=io.StringIO(), disable=False)
            super().__init__(*args, **options)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            on_bytes(self.n)

    return Bar
