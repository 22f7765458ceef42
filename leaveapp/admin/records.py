"""Mail, credentials, the sweeps' own notes and the audit trail."""

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from approvals.admin import ApprovalAdmin, AuditEntryAdmin
from approvals.models import Approval, AuditEntry, Step
from leaveapp import access
from leaveapp.actions import revoking
from leaveapp.admin.doorway import RecordAdmin, RecordInline, actor_of
from leaveapp.models import CalendarFeed, Invitation, Mail, Operation, PeriodCheck, Recount, Token


@admin.register(Mail)
class MailAdmin(RecordAdmin):
    list_display = ["subject", "to", "created_at", "sent_at", "attempts", "error"]
    list_filter = [("sent_at", admin.EmptyFieldListFilter)]
    search_fields = ["to", "subject", "body"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Mail]:
        mail: QuerySet[Mail] = super().get_queryset(request)
        if actor_of(request).user.is_superuser:
            return mail
        # An admin's password link would make its reader an admin.
        return mail.exclude(to__in=User.objects.filter(is_superuser=True).values("email"))


@admin.register(Invitation)
class InvitationAdmin(RecordAdmin):
    list_display = ["employee", "sent_at"]
    search_fields = ["employee__id", "employee__name"]


class CredentialAdmin(RecordAdmin):
    exclude = ["digest"]
    list_filter = [("revoked_at", admin.EmptyFieldListFilter)]
    actions = ["revoke"]

    @admin.action(description=_("Revoke"), permissions=["view"])
    def revoke(self, request: HttpRequest, chosen: QuerySet[Token] | QuerySet[CalendarFeed]) -> None:
        count = revoking.revoke(actor_of(request), chosen)
        self.message_user(
            request, ngettext("%(count)s is revoked.", "%(count)s are revoked.", count) % {"count": count}
        )


@admin.register(Token)
class TokenAdmin(CredentialAdmin):
    list_display = ["name", "user", "may_write", "may_approve", "expires_at", "last_used_at", "revoked_at"]
    search_fields = ["name", "user__username", "user__first_name"]


@admin.register(CalendarFeed)
class CalendarFeedAdmin(CredentialAdmin):
    list_display = ["employee", "scope", "created_at", "revoked_at"]
    search_fields = ["employee__id", "employee__name"]


@admin.register(Operation)
class OperationAdmin(RecordAdmin):
    list_display = ["tool", "user", "created_at"]
    # A receipt may quote a comment on a draft.
    exclude = ["result"]
    search_fields = ["tool", "user__username"]


@admin.register(Recount)
class RecountAdmin(RecordAdmin):
    list_display = ["leave", "cause", "first_day", "by"]


@admin.register(PeriodCheck)
class PeriodCheckAdmin(RecordAdmin):
    list_display = ["employee", "checked_on", "due_on"]
    search_fields = ["employee__id", "employee__name"]


# `approvals` knows nothing of HR, and its rows hold types and reasons.
admin.site.unregister([Approval, AuditEntry])


class StepInline(RecordInline):
    model = Step


@admin.register(Approval)
class LeaveApprovalAdmin(RecordAdmin, ApprovalAdmin):
    inlines = [StepInline]


@admin.register(AuditEntry)
class LeaveAuditEntryAdmin(RecordAdmin, AuditEntryAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        """The steps of a draft are listed once the leave itself can be seen."""
        seen = access.without_others_drafts(actor_of(request).user).filter(id=OuterRef("subject"))
        return AuditEntry.objects.filter(Q(is_private=False) | Exists(seen))
