"""What every question about one leave shares: its lock, its bound terms and how they read."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, ClassVar

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from approvals import wording
from approvals.locale import name_of
from approvals.models import Approval
from approvals.registry import Action, Description, Proposal
from leaveapp import access, away, history, ledger, org
from leaveapp.models import Company, Leave, LeaveType, Status

Facts = list[tuple[str, str]]
NAMES_SHOWN = 5


class LeaveQuestion(Action):
    warns_of_absences: ClassVar[bool] = False
    # Only the applicant and HR may ask it.
    is_for_filers: ClassVar[bool] = False

    def lock(self, approval: Approval) -> None:
        access.lock_leave(approval.subject)

    def current_arguments(self, approval: Approval) -> dict[str, Any] | None:
        leave = find_leave(approval)
        return approval.arguments | history.terms(leave) if leave else None

    def may_see(self, user: User, approval: Approval) -> bool:
        return access.may_see_details(user, approval.applicant_id)

    def may_confirm(self, approval: Approval) -> bool:
        if approval.requester_id == approval.applicant_id:
            return True
        return super().may_confirm(approval) and (
            not self.is_for_filers or access.may_file_for(approval.requester, approval.applicant.employee)
        )

    def proposal(self, leave: Leave, rules: Sequence[str], **more: Any) -> Proposal:
        return Proposal(leave.id, leave.employee.user, history.terms(leave) | more, rules)

    def description(self, approval: Approval, title: str, consequence: str, more: Facts | None = None) -> Description:
        terms, values = approval.arguments, words(approval)
        facts = [
            (_("Applicant"), values["name"]),
            (_("Type"), values["type"]),
            (_("When"), values["when"]),
            (_("Hours"), values["hours"]),
            *([(_("Reason"), terms["reason"])] if terms["reason"] else []),
            *(more or []),
        ]
        url = "" if approval.outcome.get("discarded") else reverse("leave", args=[approval.subject])
        leave = find_leave(approval) if self.warns_of_absences and approval.is_open else None
        return Description(title % values, facts, consequence % values, url, too_many_away(leave) if leave else [])


def find_leave(approval: Approval) -> Leave | None:
    return Leave.objects.select_related("employee__user", "leave_type").filter(id=approval.subject).first()


def leave_of(approval: Approval) -> Leave:
    return Leave.objects.select_related("employee__user", "leave_type").get(id=approval.subject)


def when(terms: dict[str, Any]) -> str:
    return wording.period(datetime.fromisoformat(terms["start"]), datetime.fromisoformat(terms["end"]))


def words(approval: Approval) -> dict[str, str]:
    terms = approval.arguments
    answered = approval.last_answered_step
    return {
        "id": approval.subject,
        "name": name_of(approval.applicant),
        "requester": name_of(approval.requester),
        "by": name_of(answered.answered_by if answered else None),
        "type": str(LeaveType.objects.filter(code=terms["leave_type"]).first() or terms["leave_type"]),
        "when": when(terms),
        "hours": wording.hours_and_days(terms["hours"], terms["day_hours"]),
    }


def where_it_stands(approval: Approval) -> str:
    """For a question that changed nothing."""
    leave = find_leave(approval)
    if leave is None:
        return _("The draft was discarded.")
    values = {"id": leave.id, "status": Status(leave.status).label.lower()}
    if leave.status == approval.arguments["status"]:
        return _("%(id)s keeps its status: %(status)s.") % values
    return _("%(id)s is now %(status)s.") % values


def balance_after(leave: Leave) -> Facts:
    left = ledger.remaining_after(leave)
    if len(left) == 1:
        return [(_("Balance after"), wording.hours_and_days(left[0][1], leave.day_hours))]
    each = [
        _("%(hours)s until %(day)s") % {"hours": wording.hours(hours), "day": grant.valid_until}
        for grant, hours in left
    ]
    return [(_("Balance after"), wording.listed(each))] if each else []


def attached(leave: Leave) -> Facts:
    count = leave.attachments.count()
    text = ngettext("%(count)s file, on the leave's page", "%(count)s files, on the leave's page", count)
    return [(_("Attachments"), text % {"count": count})] if count else []


def also_away(leave: Leave) -> Facts:
    absences = away.between(leave.start, leave.end, org.team_of(leave.employee))
    names = list(dict.fromkeys(absence.name for absence in absences))
    shown = wording.listed(names[:NAMES_SHOWN]) + (f" +{len(names) - NAMES_SHOWN}" if names[NAMES_SHOWN:] else "")
    return [(_("Also away"), shown)] if names else []


def too_many_away(leave: Leave) -> list[str]:
    """A warning for the moment at which most of the team would be away, if that is above the company's threshold."""
    team = org.team_of(leave.employee)
    absences = away.between(leave.start, leave.end, team)
    if not absences:
        return []
    company, size = Company.current(), team.count() + 1
    starts = sorted({max(absence.start, leave.start) for absence in absences})
    counts = {at: 1 + len({each.employee_id for each in absences if each.start <= at < each.end}) for at in starts}
    worst = max(counts, key=counts.__getitem__)
    if 100 * counts[worst] <= company.away_warning_percent * size:
        return []
    values = {"away": counts[worst], "size": size, "day": wording.day(worst.astimezone(company.zone))}
    return [_("With this leave, %(away)s of the team's %(size)s people are away on %(day)s.") % values]


def comment_on(approval: Approval) -> str:
    return " / ".join(step.comment for step in approval.steps.all() if step.comment)
