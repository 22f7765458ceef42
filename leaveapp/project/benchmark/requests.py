"""What the benchmark asks for, and an endpoint that knows the answers, to stand in for a remote model."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

NOW = "2027-07-20T10:00"
USER = "amy"
# The first only warms the server up.
REQUESTS = {
    "Annual leave on August 2": {"leave_type": "annual", "start": "2027-08-02"},
    "8月3日請特休一天": {"leave_type": "annual", "start": "2027-08-03"},
    "Book me annual leave on August 4": {"leave_type": "annual", "start": "2027-08-04"},
    "明天上午我要請病假": {"leave_type": "sick", "start": "2027-07-21", "part": "morning"},
    "Sick leave tomorrow afternoon": {"leave_type": "sick", "start": "2027-07-21", "part": "afternoon"},
    "下星期三想請事假": {"leave_type": "personal", "start": "2027-07-28"},
    "I need personal leave on July 29": {"leave_type": "personal", "start": "2027-07-29"},
    "8/9到8/11幫我請特休": {"leave_type": "annual", "start": "2027-08-09", "end": "2027-08-11"},
    "Vacation from August 16 to August 18": {"leave_type": "annual", "start": "2027-08-16", "end": "2027-08-18"},
}


@contextmanager
def stand_in_endpoint() -> Iterator[str]:
    with HTTPServer(("127.0.0.1", 0), _StandIn) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


class _StandIn(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(_completion(request["messages"][-1]["content"])).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The benchmark's own output is the only one wanted."""


def _completion(said: str) -> dict[str, Any]:
    message: dict[str, Any] = {"role": "assistant", "content": "Anything else?"}
    if arguments := REQUESTS.get(said.partition("\n")[0]):
        function = {"name": "request_time_off", "arguments": json.dumps(arguments)}
        message = {"role": "assistant", "tool_calls": [{"id": "call_0", "type": "function", "function": function}]}
    return {
        "id": "stand-in",
        "object": "chat.completion",
        "created": 0,
        "model": "stand-in",
        "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if arguments else "stop"}],
    }
