from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from approvals import wording
from approvals.actor import Actor
from approvals.models import Approval, Origin
from approvals.registry import Description, Proposal, RequesterRule
from leaveapp import access, transitions
from leaveapp.actions import ending
from leaveapp.models import Status
from leaveapp.questions.about_a_leave import LeaveQuestion, comment_on, leave_of, where_it_stands, words
from leaveapp.questions.rules import ManagerRule, approvers_for
from leaveapp.shifts import DAY


class WithdrawLeave(LeaveQuestion):
    name = "withdraw_leave"
    origin = Origin.ELICITATION
    is_for_filers = True

    def propose(self, actor: Actor, request: Mapping[str, Any]) -> Proposal:
        leave = access.get_leave_to_change(actor, request["leave_id"])
        transitions.check(leave, Status.WITHDRAWN)
        access.require_filer(actor, leave.employee)
        return self.proposal(leave, [RequesterRule.name])

    def describe(self, approval: Approval) -> Description:
        return self.description(
            approval,
            _("Withdraw this leave?"),
            _("Accept withdraws it for good, and releases any hours that it holds."),
        )

    def perform(self, approval: Approval, actor: Actor) -> dict[str, Any]:
        transitions.move(leave_of(approval), Status.WITHDRAWN, actor, comment_on(approval))
        return {"status": Status.WITHDRAWN}

    def report(self, approval: Approval) -> str:
        if approval.status != Approval.Status.ACCEPTED:
            return where_it_stands(approval)
        return _("%(id)s is withdrawn: %(type)s, %(when)s.") % words(approval)


class CancelLeave(LeaveQuestion):
    """Cancels all of an approved leave or, with `from_date`, its days from that one on."""

    name = "cancel_approved_leave"
    origin = Origin.ELICITATION

    def propose(self, actor: Actor, request: Mapping[str, Any]) -> Proposal:
        leave = access.get_leave_to_change(actor, request["leave_id"])
        if leave.status != Status.APPROVED:
            raise transitions.out_of_order(leave)
        from_date: date | None = request.get("from_date")
        if from_date and not leave.first_day <= from_date <= leave.last_day:
            raise ending.outside(leave, "from_date")
        kept = ending.span_until(leave, from_date - DAY) if from_date else None
        is_approver = actor.user in approvers_for(leave)
        return self.proposal(
            leave,
            [ManagerRule.name] if is_approver else [RequesterRule.name, ManagerRule.name],
            from_date=from_date.isoformat() if from_date and kept else None,
            hours_back=float(leave.hours - (kept.hours if kept else 0)),
        )

    def describe(self, approval: Approval) -> Description:
        values = _words(approval)
        more = [(_("Hours returned"), values["back"])]
        if approval.requester != approval.applicant:
            more.append((_("Asked by"), values["requester"]))
        if approval.arguments["from_date"]:
            return self.description(
                approval,
                _("End %(name)s's leave early?"),
                _("Once the manager accepts, the rest is cancelled and its hours are returned."),
                [(_("Back at work"), values["from"]), *more],
            )
        return self.description(
            approval,
            _("Cancel %(name)s's approved leave?"),
            _("Once the manager accepts, the leave is cancelled and its hours are returned."),
            more,
        )

    def perform(self, approval: Approval, actor: Actor) -> dict[str, Any]:
        leave, from_date = leave_of(approval), approval.arguments["from_date"]
        if from_date and (kept := ending.span_until(leave, date.fromisoformat(from_date) - DAY)):
            ending.shorten(leave, kept, actor, comment_on(approval))
        else:
            transitions.move(leave, Status.CANCELLED, actor, comment_on(approval))
        return {"status": leave.status}

    def report(self, approval: Approval) -> str:
        if approval.status != Approval.Status.ACCEPTED:
            return where_it_stands(approval)
        if approval.arguments["from_date"]:
            return _("%(by)s accepted. %(id)s is cancelled from %(from)s on, and %(back)s are returned.") % _words(
                approval
            )
        return _("%(by)s accepted. %(id)s is cancelled, and %(back)s of %(type)s are returned.") % _words(approval)


def _words(approval: Approval) -> dict[str, str]:
    terms = approval.arguments
    return words(approval) | {
        "back": wording.hours_and_days(terms["hours_back"], terms["day_hours"]),
        "from": wording.day(date.fromisoformat(terms["from_date"])) if terms["from_date"] else "",
    }
