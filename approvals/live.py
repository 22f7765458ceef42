"""Pushes to open pages. An event names what changed; each socket renders it for its own reader."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Protocol

from channels.layers import get_channel_layer
from django.contrib.auth.models import User
from django.db import transaction


class Topic(Protocol):
    def render(self, user: User, key: str) -> dict[str, Any]:
        """The message for this reader: `html` to put in place, `remove` an id, or `refresh` a region."""

    def missed(self, user: User, since: datetime, shown: Sequence[str]) -> list[str]:
        """The keys that changed for this reader since their page was made."""


topics: dict[str, Topic] = {}
_socket_loop: asyncio.AbstractEventLoop | None = None


def register(name: str, topic: Topic) -> None:
    topics[name] = topic


def group_of(user_id: int) -> str:
    return f"user.{user_id}"


def sockets_run_here() -> None:
    global _socket_loop
    _socket_loop = asyncio.get_running_loop()


def publish(user_ids: Iterable[int], topic: str, key: str) -> None:
    recipients = set(user_ids)
    transaction.on_commit(lambda: _send(recipients, topic, key), robust=True)


def _send(user_ids: set[int], topic: str, key: str) -> None:
    async def send() -> None:
        for user_id in user_ids:
            await get_channel_layer().group_send(group_of(user_id), {"type": "changed", "topic": topic, "key": key})

    # The in-memory layer is not thread-safe: from another thread its readers wake a second late.
    if _socket_loop and not _socket_loop.is_closed():
        asyncio.run_coroutine_threadsafe(send(), _socket_loop)
