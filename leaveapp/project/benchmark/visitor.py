"""Does what a browser does: signs in, holds the socket open, sends a message and waits for its card."""

import json
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
from django.core.management import CommandError
from websockets.sync.client import connect
from websockets.sync.connection import Connection
from websockets.typing import Origin

from copilot.models import ModelCall, Turn
from leaveapp import demo
from leaveapp.project.benchmark.requests import USER

PAGES = ("/chat/", "/leaves/", "/leaves/new/", "/approvals/", "/calendar/")
TURN_SECONDS = 360
# The first start downloads and converts the model.
MODEL_SECONDS = 3600
_ENDED = re.compile(r'data-turn="(done|failed|stopped)"')


@dataclass(frozen=True)
class Timing:
    message: str
    seconds: float
    got_card: bool
    model_calls: int
    model_seconds: float
    uncached_tokens: int
    written_tokens: int

    @property
    def ratio(self) -> float:
        return self.seconds / self.model_seconds if self.model_seconds else float("inf")


@dataclass(frozen=True)
class Visitor:
    http: httpx.Client
    socket: Connection

    def browse(self) -> None:
        for page in PAGES:
            self.http.get(page).raise_for_status()

    def warm_up(self, message: str) -> None:
        """A message waits for the model to load, so its answer shows that all is ready."""
        self.send(message, MODEL_SECONDS)
        if unreachable := Turn.objects.filter(message=message, status=Turn.Status.FAILED, model_calls=None).last():
            raise CommandError(f"The model did not answer: {unreachable.advice}")

    def send(self, message: str, patience: float = TURN_SECONDS) -> Timing:
        conversation, started = uuid.uuid4(), time.monotonic()
        headers = {"HX-Request": "true", "X-CSRFToken": self.http.cookies["csrftoken"]}
        self.http.post(f"/chat/{conversation}/", data={"message": message}, headers=headers).raise_for_status()
        got_card = self._card_arrives(conversation, started + patience)
        seconds = time.monotonic() - started
        calls = list(ModelCall.objects.filter(turn__conversation=conversation))
        return Timing(
            message,
            seconds,
            got_card,
            model_calls=len(calls),
            model_seconds=sum(call.seconds for call in calls),
            uncached_tokens=sum(call.prompt_tokens - call.cached_tokens for call in calls),
            written_tokens=sum(call.written_tokens for call in calls),
        )

    def _card_arrives(self, conversation: uuid.UUID, deadline: float) -> bool:
        while True:
            pushed = json.loads(self.socket.recv(max(0, deadline - time.monotonic())))
            for html in (update.get("html", "") for update in pushed["updates"]):
                if f"log-{conversation}" in html and ("data-approval=" in html or _ENDED.search(html)):
                    return "data-approval=" in html


@contextmanager
def signed_in(url: str) -> Iterator[Visitor]:
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
        http.get("/accounts/login/").raise_for_status()
        login = {"username": USER, "password": demo.PASSWORD, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
        if not http.post("/accounts/login/", data=login).is_redirect:
            raise CommandError(f"Could not sign in as {USER}.")
        cookie = {"Cookie": f"sessionid={http.cookies['sessionid']}"}
        address = f"ws{url.removeprefix('http')}/live"
        with connect(address, origin=Origin(url), additional_headers=cookie, proxy=None, ping_interval=None) as socket:
            # The answer to this shows that the socket is subscribed.
            socket.send(json.dumps({"since": time.time(), "shown": []}))
            socket.recv(TURN_SECONDS)
            yield Visitor(http, socket)
