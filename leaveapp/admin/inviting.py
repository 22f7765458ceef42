"""What the admin's list of employees offers for invitations."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from approvals.refusals import Refusal
from leaveapp.admin.doorway import actor_of
from leaveapp.models import Employee
from leaveapp.onboarding import invitations


class InvitationFilter(admin.SimpleListFilter):
    title = _("invitation")
    parameter_name = "account"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, StrOrPromise]]:
        return [("uninvited", _("Not invited yet")), ("invited", _("Invited, with no password yet"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Employee]) -> QuerySet[Employee]:
        if self.value() is None:
            return queryset
        newcomers = invitations.without_password().filter(invitation__isnull=self.value() == "uninvited")
        return queryset.filter(id__in=newcomers.values("id"))


@admin.action(description=_("Invite by mail"), permissions=["change"])
def invite(model_admin: Any, request: HttpRequest, chosen: QuerySet[Employee]) -> None:
    try:
        count = invitations.invite(actor_of(request), chosen)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        messages.add_message(request, messages.SUCCESS if count else messages.WARNING, invitations.outcome(count))
