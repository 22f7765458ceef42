from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from approvals import throttle


class AnyCaseBackend(ModelBackend):
    """Takes a username or a mail address in any case: phones capitalise the first letter, and so do HR's files."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **others: Any
    ) -> User | None:
        if username is None:
            return None
        account = _as_stored(username)
        # Counted for unknown names too, so that the limit does not tell which exist.
        throttle.check("wrong_password", account.casefold())
        user = super().authenticate(request, account, password, **others)
        if user is None:
            throttle.count("wrong_password", account.casefold())
        return user


def _as_stored(typed: str) -> str:
    for lookup in ("username", "username__iexact", "email__iexact"):
        found = list(User.objects.filter(is_active=True, **{lookup: typed}).values_list("username", flat=True)[:2])
        if len(found) == 1:
            return found[0]
    return typed
