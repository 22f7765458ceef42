"""For clients that can send no token: adds one, and passes on all else as it came, Host and Origin included."""

import http.client
import threading
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_OWN_TO_EACH_HOP = {"connection", "keep-alive", "transfer-encoding"}


@contextmanager
def token_proxy(port, token):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as upstream, suppress(ConnectionError):
                upstream.putrequest(self.command, self.path, skip_host=True, skip_accept_encoding=True)
                for name, value in [*_end_to_end(self.headers), ("Authorization", f"Bearer {token}")]:
                    upstream.putheader(name, value)
                upstream.endheaders(body)
                reply = upstream.getresponse()
                self.send_response_only(reply.status)
                for name, value in _end_to_end(reply.headers):
                    self.send_header(name, value)
                self.end_headers()
                while chunk := reply.read1():
                    self.wfile.write(chunk)

        do_GET = do_DELETE = do_POST

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()


def _end_to_end(headers):
    return [(name, value) for name, value in headers.items() if name.lower() not in _OWN_TO_EACH_HOP]
