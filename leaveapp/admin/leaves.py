from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from approvals.base import wording
from leaveapp.actions import converting, ending
from leaveapp.admin.base import DayField, RecordAdmin, RecordInline, Task, actor_of
from leaveapp.models import Attachment, Comment, Handover, Leave, LeaveEvent, LeaveType, LedgerEntry, Status
from leaveapp.models.leaves import AWAY
from leaveapp.organisation import access


class HistoryInline(RecordInline):
    model = LeaveEvent
    fields = ["at", "kind", "status", "hours", "by", "door", "note"]


class ChargeInline(RecordInline):
    model = LedgerEntry
    fields = ["at", "grant", "kind", "hours"]


class CommentInline(RecordInline):
    model = Comment


class HandoverInline(RecordInline):
    model = Handover


class AttachmentInline(RecordInline):
    model = Attachment
    fields = ["original_name", "size", "uploaded_by", "uploaded_at"]


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), widget=forms.Textarea({"rows": 2}))


class ConversionForm(ReasonForm):
    leave_type = forms.ModelChoiceField(LeaveType.objects.filter(is_offered=True), label=_("New type"))
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))
    field_order = ["leave_type", "first_day", "last_day"]


@admin.register(Leave)
class LeaveAdmin(RecordAdmin):
    list_display = ["id", "employee", "leave_type", "status", "start", "end", "hours"]
    list_filter = ["status", "leave_type", "employee__department"]
    list_select_related = ["employee", "leave_type"]
    search_fields = ["id", "employee__id", "employee__name", "reason"]
    date_hierarchy = "start"
    fields = ["id", "employee", "leave_type", "status", "start", "end", "hours", "each_day", "reason", "created_at"]
    inlines = [HistoryInline, ChargeInline, HandoverInline, CommentInline, AttachmentInline]
    tasks = [
        Task(
            "convert",
            _("Convert days to another type"),
            _("The days are charged to the new type and returned to the old. The employee is told."),
            ConversionForm,
            lambda actor, leave, given: converting.convert_as_hr(
                actor, leave.id, converting.Conversion(**given | {"leave_type": given["leave_type"].code})
            ),
            lambda leave: leave.status in AWAY,
        ),
        Task(
            "correct",
            _("Cancel as a correction"),
            _("For a leave that is on record as taken but was not. Its hours are returned, and the employee is told."),
            ReasonForm,
            lambda actor, leave, given: ending.correct_taken(actor, leave.id, given["reason"]),
            lambda leave: leave.status == Status.TAKEN,
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Leave]:
        return access.without_others_drafts(actor_of(request).user)

    @admin.display(description=_("hours by day"))
    def each_day(self, leave: Leave) -> str:
        return "\n".join(f"{wording.day(day)}: {wording.hours(hours)}" for day, hours in leave.hours_by_day.items())
