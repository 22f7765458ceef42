"""A cookie marks the browsers in which someone has signed in, so that a stranger's guesses never delay those."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

COOKIE = "known_browser"
LIFE = timedelta(days=365)
MAX_PEOPLE = 10


def known_id(request: HttpRequest, user: User) -> str:
    """Empty unless this browser has been signed in to the account under its present password."""
    for mark in _marks(request):
        if constant_time_compare(mark, _mark(browser := mark.partition("-")[0], user)):
            return browser
    return ""


def remember(request: HttpRequest, response: HttpResponse, user: User) -> None:
    if known_id(request, user):
        return
    # Made from the session, so that one session cannot collect many ids, each with tries of its own.
    browser = _digest(str(request.session.session_key))[:16]
    marks = [_mark(browser, user), *_marks(request)][:MAX_PEOPLE]
    response.set_cookie(
        COOKIE, ".".join(marks), LIFE, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )


def _marks(request: HttpRequest) -> list[str]:
    return [mark for mark in request.COOKIES.get(COOKIE, "").split(".")[:MAX_PEOPLE] if mark]


def _mark(browser: str, user: User) -> str:
    return f"{browser}-{_digest(f'{browser} {user.pk} {user.password}')}"


def _digest(text: str) -> str:
    return salted_hmac("leaveapp.known_browser", text, algorithm="sha256").hexdigest()[:32]
