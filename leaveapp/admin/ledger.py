from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet, Sum
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from approvals import wording
from leaveapp.actions import granting
from leaveapp.admin.doorway import RecordAdmin, RecordInline, Task
from leaveapp.models import Deferral, Grant, LeaveRule, LedgerEntry, OpeningBalance


class EntryInline(RecordInline):
    model = LedgerEntry
    fields = ["at", "kind", "hours", "leave", "note", "by"]


class DeferralInline(RecordInline):
    model = Deferral


class AdjustmentForm(forms.Form):
    hours = forms.DecimalField(
        label=_("Hours"), max_digits=6, decimal_places=2, help_text=_("A negative number takes hours away.")
    )
    reason = forms.CharField(label=_("Reason"), widget=forms.Textarea({"rows": 2}))


class DeferralForm(forms.Form):
    note = forms.CharField(label=_("How it was agreed"), widget=forms.Textarea({"rows": 2}))


def _may_be_deferred(grant: Grant) -> bool:
    rule = grant.leave_type.rule_on(grant.valid_until)
    needs_agreement = rule is not None and rule.unused == LeaveRule.Unused.PAY_OUT
    return needs_agreement and not grant.is_carried and not hasattr(grant, "deferral")


@admin.register(Grant)
class GrantAdmin(RecordAdmin):
    list_display = ["employee", "leave_type", "valid_from", "valid_until", "remaining", "from_earlier"]
    list_filter = ["leave_type"]
    list_select_related = ["employee", "leave_type"]
    search_fields = ["employee__id", "employee__name"]
    date_hierarchy = "valid_until"
    ordering = ["-valid_until"]
    fields = ["employee", "leave_type", "valid_from", "valid_until", "remaining", "from_earlier"]
    inlines = [EntryInline, DeferralInline]
    tasks = [
        Task(
            "adjust",
            _("Adjust the hours"),
            _("Adds a line to the ledger. The employee sees the reason."),
            AdjustmentForm,
            lambda actor, grant, given: granting.adjust(actor, grant, given["hours"], given["reason"]),
        ),
        Task(
            "defer",
            _("Record a deferral agreement"),
            _("When this period ends, what is left moves to the next year in place of being paid out."),
            DeferralForm,
            lambda actor, grant, given: granting.agree_to_defer(actor, grant, given["note"]),
            _may_be_deferred,
        ),
        Task(
            "undefer",
            _("End the deferral agreement"),
            _("What is left when this period ends is paid out. Hours that were deferred already stay so."),
            forms.Form,
            lambda actor, grant, given: granting.end_deferral_agreement(actor, grant),
            lambda grant: hasattr(grant, "deferral"),
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Grant]:
        grants: QuerySet[Grant] = super().get_queryset(request)
        return grants.annotate(hours_left=Sum("entries__hours", default=0))

    @admin.display(description=_("Remaining"), ordering="hours_left")
    def remaining(self, grant: Any) -> str:
        return wording.hours(grant.hours_left)

    @admin.display(description=_("From the period before"), boolean=True)
    def from_earlier(self, grant: Grant) -> bool:
        return grant.is_carried


@admin.register(LedgerEntry)
class LedgerEntryAdmin(RecordAdmin):
    list_display = ["at", "grant", "kind", "hours", "leave", "note", "by"]
    list_filter = ["kind", "grant__leave_type"]
    list_select_related = ["grant", "leave", "by"]
    search_fields = ["grant__employee__id", "grant__employee__name", "leave__id"]
    date_hierarchy = "at"
    ordering = ["-id"]


@admin.register(OpeningBalance)
class OpeningBalanceAdmin(RecordAdmin):
    list_display = ["employee", "leave_type", "on", "hours", "deferred_hours"]
    list_filter = ["leave_type"]
    search_fields = ["employee__id", "employee__name"]
