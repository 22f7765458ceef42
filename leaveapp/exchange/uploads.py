"""Keeps an uploaded file from its preview to its confirmation, so that what was shown is what is imported."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core import signing
from django.utils.translation import gettext as _

from approvals.base.refusals import Refusal

KEPT_SECONDS = 3600


def keep(content: bytes, owner: str) -> str:
    """Returns a ticket that is good only for the same `owner`."""
    _folder().mkdir(mode=0o700, exist_ok=True)
    remove_stale()
    name = secrets.token_hex(16)
    (_folder() / name).touch(mode=0o600)
    (_folder() / name).write_bytes(content)
    return _signer(owner).sign(name)


def take(ticket: str, owner: str) -> bytes:
    try:
        path = _folder() / _signer(owner).unsign(ticket, max_age=KEPT_SECONDS)
        content = path.read_bytes()
        path.unlink()
    except (signing.BadSignature, FileNotFoundError) as error:
        raise Refusal(_("That preview has been used or has expired. Choose the file again.")) from error
    return content


def remove_stale() -> None:
    for path in _folder().glob("*"):
        # Another process may be removing it too.
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "imports"


def _signer(owner: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"import:{owner}")
