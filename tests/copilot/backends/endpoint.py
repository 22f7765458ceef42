"""A model server on loopback that answers as it is told."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

CHAT = "/v1/chat/completions"


@dataclass
class Reply:
    body: Any
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0


@dataclass
class Request:
    path: str
    headers: dict[str, str]
    body: Any


def completion(message: dict[str, Any], finish_reason: str = "stop") -> Reply:
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    return Reply({"id": "1", "object": "chat.completion", "created": 0, "model": "smol", "choices": [choice]})


def says(text: str, finish_reason: str = "stop") -> Reply:
    return completion({"content": text}, finish_reason)


def calls(
    arguments: Any = '{"leave_id": "LV-7f3a91"}',
    name: str = "get_leave",
    finish: str = "tool_calls",
    call_id: str | None = "call_0",
) -> Reply:
    call = {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
    return completion({"tool_calls": [call]}, finish)


def refuses(status: int, message: str, retry_after: float = 0.01) -> Reply:
    return Reply({"error": {"code": status, "message": message}}, status, {"Retry-After": str(retry_after)})


class Endpoint(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests: list[Request] = []
        self.replies: dict[str, list[Reply]] = {}
        self.stopping = threading.Event()

    def on(self, path: str, *replies: Reply) -> None:
        """The last reply repeats."""
        self.replies[path] = list(replies)


class Handler(BaseHTTPRequestHandler):
    server: Endpoint

    def do_POST(self) -> None:
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.requests.append(Request(path, headers, json.loads(sent or "null")))
        replies = self.server.replies.get(path) or [Reply({"detail": "Not Found"}, 404)]
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if self.server.stopping.wait(reply.delay):
            return
        is_text = isinstance(reply.body, str)
        body = (reply.body if is_text else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in ({"Content-Type": "text/html" if is_text else "application/json"} | reply.headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, format: str, *args: Any) -> None:
        """Keeps the access log out of the test output."""
