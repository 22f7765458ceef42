"""One of the demo's people, using the pages as a browser would."""

import re
import time
import uuid
from datetime import date
from typing import Any

import httpx2

from leaveapp import demo
from leaveapp.project.drill.throwaway import PATIENCE_SECONDS, DrillFailed, Throwaway

LEAVE_TYPE = "sick"
MCP_REVISION = "2026-07-28"


class Person:
    def __init__(self, server: Throwaway, username: str) -> None:
        self.username, self.http = username, server.client()
        self.http.get("/accounts/login/")
        self._post("/accounts/login/", username=username, password=demo.PASSWORD)

    def file(self, day: date, part: str) -> str:
        filed = self._post("/leaves/new/", leave_type=LEAVE_TYPE, length="half", start=f"{day}", part=part)
        return filed.headers["Location"].split("/")[-2]

    def say_in_a_new_chat(self, message: str) -> str:
        conversation = uuid.uuid4()
        self._post(f"/chat/{conversation}/", message=message)
        return conversation.hex

    def accept(self, card: str) -> list[int | None]:
        """Presses again until the server replies. Returns each status, with None for a press that got none."""
        statuses: list[int | None] = []
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                return [*statuses, self._post(f"/approvals/{card}/answer/", None, action="accept").status_code]
            except httpx2.TransportError:
                statuses = [None]
                time.sleep(0.2)
        raise DrillFailed(f"The server never replied about {card}.")

    def balance(self, on: date) -> dict[str, Any]:
        """As the product reports it, over MCP."""
        page = self._post("/tokens/", 200, name="Drill", reach="read", days="1").text
        headers = {
            "Authorization": "Bearer " + re.findall(r"lc_[\w-]{40,}", page)[0],
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": MCP_REVISION,
            "Mcp-Method": "tools/call",
            "Mcp-Name": "get_leave_balance",
        }
        meta = {
            "io.modelcontextprotocol/protocolVersion": MCP_REVISION,
            "io.modelcontextprotocol/clientCapabilities": {},
        }
        call = {"name": "get_leave_balance", "arguments": {"on": f"{on}"}, "_meta": meta}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
        result = self.http.post("/mcp", json=request, headers=headers).json()["result"]["structuredContent"]
        return next(each for each in result["balances"] if each["leave_type"] == LEAVE_TYPE)

    def _post(self, path: str, expected: int | None = 302, **fields: str) -> httpx2.Response:
        reply = self.http.post(path, data=fields, headers={"X-CSRFToken": self.http.cookies["csrftoken"]})
        if expected and reply.status_code != expected:
            raise DrillFailed(f"{path} answered {self.username} with {reply.status_code}.")
        return reply
