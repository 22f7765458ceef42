"""One id that follows a message through the worker, the MCP server and its cards, to the write."""

import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

HEADER = "X-Request-ID"
_current = ContextVar("trace_id", default="")


def current() -> str:
    return _current.get()


def usable(trace_id: str) -> str:
    """It may come from a caller, so anything that does not look like an id is replaced by a new one."""
    return trace_id if re.fullmatch("[0-9A-Za-z-]{8,64}", trace_id) else uuid.uuid4().hex


@contextmanager
def following(trace_id: str) -> Iterator[None]:
    token = _current.set(usable(trace_id))
    try:
        yield
    finally:
        _current.reset(token)
