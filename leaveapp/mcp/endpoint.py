"""`/mcp`: checks where a request comes from, whose it is and how many they send, then hands it to the SDK."""

from functools import cache

from django.conf import settings
from django.db import OperationalError
from django.http.request import split_domain_port, validate_host
from mcp_types import INVALID_REQUEST
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from approvals.base import trace
from approvals.base.refusals import TooMany
from leaveapp.accounts.oauth import addresses
from leaveapp.mcp.caller import Caller, identify
from leaveapp.mcp.sessions import Sessions

_sessions = cache(Sessions)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    admitted = await _admit(Headers(scope=scope))
    if isinstance(admitted, Caller):
        await _sessions().handle(admitted.actor.user.pk, {**scope, "caller": admitted}, receive, send)
    else:
        await admitted(scope, receive, send)


async def _admit(headers: Headers) -> Caller | JSONResponse:
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return _turned_away(421, "This host name is not served here. An admin adds it to ALLOWED_HOSTS.")
    if headers.get("origin") not in (None, settings.SITE_URL, f"http://{host}", f"https://{host}"):
        return _turned_away(403, "Pages from another origin may not call this server.")

    scheme, _space, token = headers.get("authorization", "").partition(" ")
    token = token.strip() if scheme.lower() == "bearer" else ""
    language, trace_id = headers.get("accept-language", ""), headers.get(trace.HEADER, "")
    try:
        caller = await identify(token, language, trace_id) if token else None
    except TooMany as refusal:
        return _turned_away(429, refusal.message, {"Retry-After": "60"})
    except OperationalError:
        return _turned_away(503, "The database is not answering. Try again in a moment.", {"Retry-After": "5"})
    return caller or _unauthorised(addresses.origin_for(host), sent_a_token=bool(token))


def _unauthorised(origin: str, sent_a_token: bool) -> JSONResponse:
    error = 'error="invalid_token", ' if sent_a_token else ""
    metadata = f"{origin}/.well-known/oauth-protected-resource/mcp"
    message = f"Send a valid token as 'Authorization: Bearer TOKEN'. Make one at {origin}/tokens/."
    return _turned_away(401, message, {"WWW-Authenticate": f'Bearer {error}resource_metadata="{metadata}"'})


def _turned_away(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    body = {"jsonrpc": "2.0", "id": None, "error": {"code": INVALID_REQUEST, "message": message}}
    return JSONResponse(body, status, headers)
