from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from approvals.base.refusals import Refusal
from leaveapp.forms.fields import ClockField, DayField, NoteField, PageForm, people_choices
from leaveapp.forms.proof import ProofField
from leaveapp.models import Employee, Handover, Leave, LeaveType
from leaveapp.organisation import reporting_lines
from leaveapp.policies import leave_rules
from leaveapp.worktime import spans
from leaveapp.worktime.spans import Asked
from leaveapp.worktime.working_time import WorkingTime

DAYS, HALF, TIMES = "days", "half", "times"
HALVES = [("morning", _("Morning")), ("afternoon", _("Afternoon"))]


def end_part_field() -> forms.ChoiceField:
    choices = [("", _("The whole day")), ("morning", _("Only the morning"))]
    return forms.ChoiceField(label=_("On the last day"), required=False, choices=choices)


class RequestForm(PageForm):
    employee_id = forms.ChoiceField(label=_("For"), required=False)
    leave_type = forms.ChoiceField(label=_("Type"))
    length = forms.ChoiceField(
        label=_("Length"),
        choices=[(DAYS, _("Whole days")), (HALF, _("Half a day")), (TIMES, _("Clock times"))],
        initial=DAYS,
        required=False,
        widget=forms.RadioSelect,
    )
    start = DayField(label=_("First day"))
    end = DayField(label=_("Last day"), required=False, help_text=_("Leave it empty for one day."))
    part = forms.ChoiceField(
        label=_("Which half"),
        choices=HALVES,
        initial="morning",
        required=False,
        widget=forms.RadioSelect,
    )
    start_part = forms.ChoiceField(
        label=_("On the first day"),
        required=False,
        choices=[("", _("The whole day")), ("afternoon", _("Only the afternoon"))],
    )
    end_part = end_part_field()
    start_time = ClockField(label=_("From"), required=False)
    end_time = ClockField(label=_("Until"), required=False)
    reason = NoteField(label=_("Reason (optional)"), required=False, help_text=_("Only your managers and HR see it."))
    cover_id = forms.ChoiceField(label=_("Covered by (optional)"), required=False)
    proof = ProofField(label=_("Proof (optional)"), required=False)

    def __init__(self, filer: Employee, draft: Leave | None, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, initial=_as_drafted(draft) if draft else {"employee_id": filer.id})
        self.offer("leave_type", [(kind.code, kind.name) for kind in LeaveType.objects.filter(is_offered=True)])
        if filer.is_hr and draft is None:
            self.offer("employee_id", people_choices(reporting_lines.active()))
        else:
            del self.fields["employee_id"]
        colleagues = reporting_lines.active()
        if "employee_id" not in self.fields:
            colleagues = colleagues.exclude(id=draft.employee_id if draft else filer.id)
        self.offer("cover_id", [("", gettext("Nobody")), *people_choices(colleagues)])

    def clean(self) -> None:
        needed = {HALF: ["part"], TIMES: ["start_time", "end_time"]}.get(self.cleaned_data.get("length", DAYS), [])
        for name in needed:
            if name not in self.errors and not self.cleaned_data[name]:
                self.add_error(name, forms.ValidationError(gettext("This field is required."), code="required"))

    def refuse(self, refusal: Refusal) -> None:
        # An error beside a field that this length hides would not be seen.
        hidden = "end" if self.cleaned_data["length"] == HALF else "part"
        self.add_error(
            refusal.field if refusal.field in self.fields and refusal.field != hidden else "start", refusal.message
        )

    @property
    def asked(self) -> Asked:
        given = self.cleaned_data
        if given["length"] == HALF:
            return Asked(given["start"], part=given["part"])
        if given["length"] == TIMES:
            start = datetime.combine(given["start"], given["start_time"])
            return Asked(start, datetime.combine(given["end"] or given["start"], given["end_time"]))
        return Asked(given["start"], given["end"], given["start_part"] or None, given["end_part"] or None)


def _as_drafted(draft: Leave) -> dict[str, Any]:
    """The simplest way to fill in the form that gives this draft's start and end."""
    first, last = draft.first_day, draft.last_day
    cover_id = Handover.objects.filter(leave=draft).values_list("colleague", flat=True).first()
    common = {"leave_type": draft.leave_type_id, "reason": draft.reason, "cover_id": cover_id}
    if _gives(draft, Asked(first, last)):
        return common | {"length": DAYS, "start": first, "end": last}
    for half in (Asked(first, part="morning"), Asked(first, part="afternoon")):
        if _gives(draft, half):
            return common | {"length": HALF, "start": first, "part": half.part}
    asked = spans.as_asked(draft)
    if (asked.part or asked.end_part) and _gives(draft, asked):
        halves = {"start_part": asked.part, "end_part": asked.end_part}
        return common | {"length": DAYS, "start": first, "end": last} | halves
    start, end = timezone.localtime(draft.start), timezone.localtime(draft.end)
    times = {"start": start.date(), "start_time": start.time(), "end": end.date(), "end_time": end.time()}
    return common | {"length": TIMES} | times


def _gives(draft: Leave, asked: Asked) -> bool:
    try:
        span = spans.measure(
            WorkingTime(draft.employee), asked, leave_rules.get_rule(draft.leave_type_id, draft.first_day)
        )
    except Refusal:
        return False
    return (span.start, span.end) == (draft.start, draft.end)
