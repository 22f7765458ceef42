from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from leaveapp import demo
from leaveapp.admin.base import actor_of, confirmation_page


def reset_fixtures(request: HttpRequest) -> HttpResponse:
    if not demo.may_reset(actor_of(request).user):
        raise PermissionDenied
    if request.method == "POST":
        demo.reset(actor_of(request))
        messages.success(request, _("The demo company is restored."))
        return redirect("admin:index")
    explanation = _(
        "This deletes every leave, card, chat and change, and restores the demo company. It cannot be undone."
    )
    return confirmation_page(
        request,
        forms.Form(),
        {"title": _("Reset fixtures"), "explanation": explanation, "back": reverse("admin:index")},
    )
