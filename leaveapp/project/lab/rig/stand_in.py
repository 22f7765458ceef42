"""An OpenAI-compatible endpoint that knows its answers, for drills and benchmarks that are not about the model."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from leaveapp.project.lab.rig.processes import free_port

ToolCall = tuple[str, dict[str, str]]
REPLY = "Anything else?"


class StandIn:
    """Answers a message with the call that `calls` holds for it, and all else with `REPLY`, after `seconds`."""

    def __init__(self) -> None:
        self.calls: dict[str, ToolCall] = {}
        self.seconds = 0.0
        self._port = free_port()
        self.url = f"http://127.0.0.1:{self._port}/v1"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send({"data": [{"id": "stand-in", "max_model_len": 8192}]})

            def do_POST(self) -> None:
                # The caller may be killed at any point of a request.
                with suppress(OSError, ValueError):
                    request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
                    time.sleep(model.seconds)
                    self.send(model._completion(request["messages"][-1]))

            def send(self, answer: dict[str, Any]) -> None:
                self.send_response(200)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body := json.dumps(answer).encode())))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), Handler)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def kill(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _completion(self, last: dict[str, Any]) -> dict[str, Any]:
        message: dict[str, Any] = {"role": "assistant", "content": REPLY}
        if last["role"] == "user" and (call := self.calls.get(last["content"].splitlines()[0])):
            function = {"name": call[0], "arguments": json.dumps(call[1])}
            message = {"role": "assistant", "tool_calls": [{"id": "call_0", "type": "function", "function": function}]}
        choice = {"index": 0, "finish_reason": "tool_calls" if "tool_calls" in message else "stop", "message": message}
        return {"id": "stand-in", "object": "chat.completion", "created": 0, "model": "stand-in", "choices": [choice]}
