import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "leaveapp.project.settings")
pages = get_asgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path  # noqa: E402

from approvals.web.consumers import LiveConsumer  # noqa: E402
from approvals.web.same_origin import SameOriginOnly  # noqa: E402
from leaveapp.mcp import endpoint  # noqa: E402


async def http(scope: Any, receive: Any, send: Any) -> None:
    handler = endpoint.application if scope["path"].rstrip("/") == "/mcp" else pages
    await handler(scope, receive, send)


sockets = URLRouter([path("live", LiveConsumer.as_asgi())])
application = ProtocolTypeRouter({"http": http, "websocket": SameOriginOnly(AuthMiddlewareStack(sockets))})
