"""An OpenAI-compatible endpoint that answers at once, because the drill is not about the model."""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

ToolCall = tuple[str, dict[str, str]]


@contextmanager
def stand_in(calls: Mapping[str, ToolCall]) -> Iterator[str]:
    """Yields its address. It answers each message with the call that `calls` then holds for it."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            # The server may be killed at any point of a request.
            with suppress(OSError, ValueError):
                request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
                body = json.dumps(_completion(calls, request["messages"][-1])).encode()
                self.send_response(200)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def _completion(calls: Mapping[str, ToolCall], last: dict[str, Any]) -> dict[str, Any]:
    message: dict[str, Any] = {"role": "assistant", "content": "Anything else?"}
    if last["role"] == "user":
        name, arguments = calls[last["content"].splitlines()[0]]
        function = {"name": name, "arguments": json.dumps(arguments)}
        message = {"role": "assistant", "tool_calls": [{"id": "call_0", "type": "function", "function": function}]}
    choice = {"index": 0, "finish_reason": "tool_calls" if "tool_calls" in message else "stop", "message": message}
    return {"id": "stand-in", "object": "chat.completion", "created": 0, "model": "stand-in", "choices": [choice]}
