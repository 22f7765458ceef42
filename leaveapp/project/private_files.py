"""Files that hold people's data can be read by their owner alone."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any


@contextmanager
def draft_of(path: Path) -> Iterator[IO[bytes]]:
    """A file beside `path`, which is removed unless it is published."""
    if not path.parent.is_dir():
        raise NotADirectoryError(f"There is no folder {path.parent}.")
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", suffix=".partial", delete=False) as draft:
        try:
            yield draft
        finally:
            Path(draft.name).unlink(missing_ok=True)


def publish(draft: IO[bytes], path: Path) -> None:
    draft.flush()
    os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def write(path: Path, content: bytes) -> None:
    """An earlier file is replaced only by a whole one."""
    path = path.resolve()
    with draft_of(path) as draft:
        draft.write(content)
        publish(draft, path)


def protect_redirection(stream: Any) -> None:
    """For `command > file`, where the shell has made the file."""
    with suppress(OSError):
        if stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
            os.fchmod(stream.fileno(), 0o600)
