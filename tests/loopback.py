"""An HTTP server on a free loopback port, for the fakes and proxies that tests put around the product."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class LoopbackServer(ThreadingHTTPServer):
    """A subclass gives `answer(request, body)`, which is called in a thread for each request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.origin = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, *connection):
        """Tests kill their clients in the middle of a request."""


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.answer(self, self.rfile.read(int(self.headers.get("Content-Length", 0))))

    do_GET = do_DELETE = do_POST

    def reply(self, status, body, headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def relay(self, reply, skipped_headers, first=b""):
        """Streams back another server's `reply`, of which `first` has been read."""
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in skipped_headers:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(first)
        while chunk := reply.read1():
            self.wfile.write(chunk)

    def log_message(self, *line):
        pass
