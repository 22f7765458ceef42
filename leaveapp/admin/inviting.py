"""What the admin's list of employees offers for invitations and forgotten passwords."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from approvals.base.refusals import Refusal
from leaveapp.actions import invitations, password_links
from leaveapp.admin.base import actor_of
from leaveapp.models import Employee
from leaveapp.pages import issued_links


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


@admin.action(description=_("Invite"), permissions=["change"])
def invite(model_admin: Any, request: HttpRequest, chosen: QuerySet[Employee]) -> HttpResponse:
    return issued_links.show(request, invitations.invite(actor_of(request), chosen), request.get_full_path())


@admin.action(description=_("Make a password link to hand over"), permissions=["change"])
def password_link(model_admin: Any, request: HttpRequest, chosen: QuerySet[Employee]) -> HttpResponse:
    return show_password_links(request, User.objects.filter(employee__in=chosen))


def show_password_links(request: HttpRequest, owners: QuerySet[User]) -> HttpResponse:
    outcome = invitations.InvitationResult()
    for owner in owners:
        try:
            outcome.links.append((owner, password_links.issue(actor_of(request), owner)))
        except Refusal as refusal:
            outcome.refusals.append(refusal.message)
    return issued_links.show(request, outcome, request.get_full_path())
