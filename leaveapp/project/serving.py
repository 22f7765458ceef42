"""The default size: pages, sockets, `/mcp`, the worker and the sweeps in one process."""

import socket
from collections.abc import Callable

from django.conf import settings
from django.core.management import CommandError

from leaveapp.project import celery, scheduler
from leaveapp.project.settings import env

SOCKET_MESSAGE_LIMIT = 64 * 1024


def listen(host: str, port: int) -> socket.socket:
    """Takes the port, and points the links in mail and the copilot's MCP client at it unless they are set."""
    try:
        listener = socket.create_server((host, port), backlog=1024)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another --host or --port.") from error
    # Without this, each small reply on a kept connection waits 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address, port = listener.getsockname()
    address = "127.0.0.1" if address == "0.0.0.0" else address
    settings.ALLOWED_HOSTS += [address, host]
    settings.SITE_URL = env.str("SITE_URL", f"http://{address}:{port}").rstrip("/")
    settings.COPILOT_MCP_URL = env.str("COPILOT_MCP_URL", f"http://{address}:{port}/mcp")
    return listener


def start_background_work() -> None:
    from copilot import startup

    celery.start_worker_thread()
    startup.start()
    scheduler.start_threads()


def serve(listener: socket.socket, when_ready: Callable[[], None], in_main_thread: bool = True) -> None:
    # Importing daphne installs Twisted's reactor, which only a server should have.
    from daphne.server import Server

    from leaveapp.project.asgi import application

    listener.setblocking(False)
    Server(
        application,
        endpoints=[f"fd:fileno={listener.detach()}"],
        ready_callable=when_ready,
        signal_handlers=in_main_thread,
        websocket_max_message_size=SOCKET_MESSAGE_LIMIT,
        websocket_max_frame_size=SOCKET_MESSAGE_LIMIT,
    ).run()
