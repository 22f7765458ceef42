"""Signing in through OpenID Connect. The provider vouches for a mail address; HR decides who has an account."""

import logging
from functools import cache
from typing import Any

from authlib.common.errors import AuthlibBaseError
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET
from joserfc.errors import JoseError
from requests import RequestException

logger = logging.getLogger(__name__)
NEXT = "after_single_sign_on"
FAILURES = (AuthlibBaseError, JoseError, RequestException)


@login_not_required
@require_GET
def begin(request: HttpRequest) -> HttpResponse:
    provider, wanted = _provider(), request.GET.get("next", "")
    request.session[NEXT] = wanted if url_has_allowed_host_and_scheme(wanted, request.get_host()) else ""
    try:
        response: HttpResponse = provider.authorize_redirect(request, settings.SITE_URL + reverse("oidc-callback"))
    except FAILURES as error:
        return _failed(request, error)
    return response


@login_not_required
@require_GET
def finish(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    try:
        token = provider.authorize_access_token(request)
        claims = token.get("userinfo", {})
        # Some providers keep the address out of the ID token.
        if claims and "email" not in claims and (more := provider.userinfo(token=token))["sub"] == claims["sub"]:
            claims = more
    except FAILURES as error:
        return _failed(request, error)
    address = claims.get("email")
    if not address or claims.get("email_verified", settings.OIDC_TRUST_EMAIL) not in (True, "true"):
        return _refused(request, _("Your company account has no verified mail address. Ask IT."))
    accounts = list(User.objects.filter(email__iexact=address, is_active=True)[:2])
    if len(accounts) != 1:
        return _refused(
            request, _("No single account here has the address %(address)s. Ask HR.") % {"address": address}
        )
    wanted = request.session.pop(NEXT, "")
    login(request, accounts[0])
    return HttpResponseRedirect(wanted or settings.LOGIN_REDIRECT_URL)


@cache
def _provider() -> Any:
    from authlib.integrations.django_client import OAuth

    if not settings.OIDC_ISSUER:
        raise Http404
    return OAuth().register(
        "company",
        client_id=settings.OIDC_CLIENT_ID,
        client_secret=settings.OIDC_CLIENT_SECRET,
        server_metadata_url=f"{settings.OIDC_ISSUER}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid email", "code_challenge_method": "S256", "default_timeout": 10},
    )


def _failed(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.warning("A sign-in through %s failed: %r", settings.OIDC_ISSUER, error)
    return _refused(request, _("Signing in with your company account did not work. Try again, or use your password."))


def _refused(request: HttpRequest, message: str) -> HttpResponse:
    messages.error(request, message)
    return redirect("login")
