"""What every connection to a remote model shares."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx2
from django.conf import settings

from copilot.backends import advice
from copilot.backends.choice import ModelChoice

CONNECT_SECONDS = 5
RETRIES = 2
ANSWER_TOKENS = 512
# Where thinking cannot be turned off, it is paid for out of the same limit.
ANSWER_TOKENS_WITH_THINKING = 4096


@cache
def ssl_context() -> ssl.SSLContext:
    """Reading the certificates is most of the cost of a new client."""
    return httpx2.create_ssl_context()


@dataclass(frozen=True)
class OutputFormat:
    """What an answer may be, in each form that a host takes. With a schema, the grammars are not used."""

    lark: str
    gbnf: str
    schema: dict[str, Any] | None = None


class Transport:
    """One turn's HTTP client. It belongs to the event loop that first uses it."""

    def __init__(self, choice: ModelChoice) -> None:
        self._choice = choice
        self._last_status = 0
        # A slow answer gets all of the time: asking again would only add to the server's load.
        self.timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)
        self.client = httpx2.AsyncClient(
            verify=ssl_context(), timeout=self.timeout, event_hooks={"request": [self._sent], "response": [self._got]}
        )

    @asynccontextmanager
    async def deadline(self) -> AsyncIterator[None]:
        """Bounds one call, with its retries and the pauses between them."""
        try:
            async with asyncio.timeout(settings.COPILOT_MODEL_TIMEOUT):
                yield
        except TimeoutError:
            if self._last_status >= 400:
                raise advice.refused(self._choice, self._last_status, "time ran out before the next try") from None
            raise advice.too_slow(self._choice) from None

    async def _sent(self, request: httpx2.Request) -> None:
        self._last_status = 0

    async def _got(self, response: httpx2.Response) -> None:
        self._last_status = response.status_code
