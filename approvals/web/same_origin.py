from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOriginOnly:
    """Channels' own validator compares host names alone, which lets in any other port on the same machine."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        is_ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        same = origin == settings.SITE_URL or (is_ours and origin in (f"http://{host}", f"https://{host}"))
        await (self.application if same else WebsocketDenier.as_asgi())(scope, receive, send)
