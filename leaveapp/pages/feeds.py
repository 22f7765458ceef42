from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from approvals.actor import Actor
from approvals.base.refusals import Refusal
from approvals.web.signed_in import SignedInRequest
from leaveapp.accounts import sso_provider
from leaveapp.forms.fields import PageForm
from leaveapp.models import CalendarFeed
from leaveapp.organisation import access
from leaveapp.outgoing import feed_addresses, feed_contents


class FeedForm(PageForm):
    scope = forms.ChoiceField(
        label=_("What it shows"),
        choices=CalendarFeed.Scope.choices,
        help_text=_("Your own feed gives each leave's type. The team's says only who is away, and when."),
    )


@never_cache
@require_http_methods(["GET", "POST"])
def manage(request: SignedInRequest) -> HttpResponse:
    employee = access.employee_of(request.user)
    form, address = FeedForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            secret = feed_addresses.create(Actor(request.user), form.cleaned_data["scope"])
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            # Shown in this response and not after a redirect, which would mean storing it.
            address = settings.SITE_URL + reverse("feed", args=[secret])
    context = {
        "form": form,
        "address": address,
        "feeds": feed_addresses.live().filter(employee=employee),
        "needs_daily_sign_in": sso_provider.needs_daily_sign_in(request.user),
    }
    return render(request, "feeds/manage.html", context, status=400 if form.errors else 200)


@require_POST
def revoke(request: SignedInRequest, feed_id: int) -> HttpResponse:
    feed_addresses.revoke(Actor(request.user), feed_id)
    messages.success(request, gettext("The feed is revoked."))
    return redirect("feeds")


@login_not_required
@never_cache
@require_safe
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    found = feed_addresses.find(secret)
    if found is None:
        return HttpResponseNotFound(gettext("This feed does not exist, or was revoked."), "text/plain; charset=utf-8")
    if not sso_provider.admits(found.employee.user):
        # Not 403 or 404, after which calendar apps give a feed up.
        text = gettext("This feed is paused until its owner signs in again.")
        return HttpResponse(text, "text/plain; charset=utf-8", status=503, headers={"Retry-After": "3600"})
    return HttpResponse(feed_contents.as_icalendar(found), "text/calendar; charset=utf-8")
