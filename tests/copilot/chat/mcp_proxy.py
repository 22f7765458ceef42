"""Stands between the copilot and `/mcp`, to see what reaches the server and to lose it on the way."""

import json
import socket
import threading
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HOP_BY_HOP = {"connection", "content-length", "host", "transfer-encoding"}


class McpProxy:
    def __init__(self):
        self.server_port = None
        self.mend()
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                proxy._relay(self)

            do_DELETE = do_POST

            def do_GET(self):
                self.send_error(405)

            def log_message(self, *line):
                pass

        self._listener = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._listener.handle_error = lambda *connection: None
        self.url = f"http://127.0.0.1:{self._listener.server_port}/mcp"

    def __enter__(self):
        threading.Thread(target=self._listener.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self._listener.shutdown()
        self._listener.server_close()

    def mend(self):
        self.calls, self.is_down, self._after_commit = [], False, {}

    def after_commit_of(self, tool, then=lambda: None, lose_reply=False):
        """Once: lets the server run this tool, does something before the copilot hears of it, and may hang up."""
        self._after_commit[tool] = (then, lose_reply)

    def tools_called(self):
        return [each["name"] for each in self.calls]

    def _relay(self, client):
        body = client.rfile.read(int(client.headers.get("Content-Length", 0)))
        if self.is_down:
            return
        message = json.loads(body or "{}")
        call = message["params"] if message.get("method") == "tools/call" else {}
        if call:
            self.calls.append(call)
        upstream = HTTPConnection("127.0.0.1", self.server_port, timeout=120)
        headers = {name: value for name, value in client.headers.items() if name.lower() not in HOP_BY_HOP}
        upstream.request(client.command, "/mcp", body, headers)
        reply = upstream.getresponse()
        try:
            self._pass_back(reply, client, *self._after_commit.pop(call.get("name"), (lambda: None, False)))
        finally:
            upstream.close()

    def _pass_back(self, reply, client, then, lose_reply):
        # The first event is the result or the elicitation, and the server sends neither before it has committed.
        first = reply.read1()
        then()
        if lose_reply:
            client.connection.shutdown(socket.SHUT_RDWR)
            return
        client.send_response(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in HOP_BY_HOP:
                client.send_header(name, value)
        client.end_headers()
        with suppress(OSError):
            client.wfile.write(first)
            while chunk := reply.read1():
                client.wfile.write(chunk)
