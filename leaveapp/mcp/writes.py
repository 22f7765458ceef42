"""The tools that write. Each docstring is the description that a model reads."""

from datetime import date, datetime
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import BeforeValidator, Field

from approvals import access as cards
from approvals.actor import Actor
from approvals.asking import ask
from approvals.refusals import Refusal
from approvals.reports import names
from leaveapp import access, demo
from leaveapp.actions import filing, notes
from leaveapp.mcp.arguments import Amount, Arguments, Day, EmployeeId, LeaveId, LeaveTypeCode, Mistake, Moment, Text
from leaveapp.mcp.reads import OneLeave
from leaveapp.mcp.tool import Done
from leaveapp.models import Leave, Status
from leaveapp.questions.about_a_leave import words
from leaveapp.questions.answering import AnswerLeave
from leaveapp.questions.undoing import CancelLeave, WithdrawLeave
from leaveapp.spans import Asked, Part

_REACHED_OTHERWISE: dict[str, str] = {
    Status.DRAFT: "create_leave makes a draft, and an approver can send a submitted leave back from its card.",
    Status.TAKEN: "An approved leave becomes taken by itself, once it has ended.",
    Status.WITHDRAWN: "Use withdraw_leave.",
    Status.CANCELLED: "Use cancel_approved_leave.",
}


def _settable(status: object) -> object:
    if how := _REACHED_OTHERWISE.get(str(status)):
        message = _("A leave cannot be set to that status. It moves one step at a time.")
        raise Mistake(message, f"This tool sets submitted, approved or rejected, not {status}. {how}")
    return status


class LeaveDetails(Arguments):
    end: Moment | None = Field(default=None, description="ISO 8601. A bare date includes that day")
    part: Part | None = Field(default=None, description="Half of one day. On several days, afternoon starts late")
    end_part: Literal["morning"] | None = Field(default=None, description="The last day ends at lunch")
    hours: Amount | None = Field(default=None, description="In place of end. Hours, not days: half a day is 4")
    days: Amount | None = Field(default=None, description="In place of end: a number of working days")
    reason: Text | None = None
    employee_id: EmployeeId | None = Field(default=None, description="By default the caller; HR may give another id")

    def asked(self, start: date | datetime) -> Asked:
        return Asked(start, self.end, self.part, self.end_part, self.hours, self.days)


class NewLeave(LeaveDetails):
    leave_type: LeaveTypeCode
    start: Moment


class LeaveChange(LeaveDetails):
    leave_id: LeaveId
    leave_type: LeaveTypeCode | None = None
    start: Moment | None = None


class StatusChange(OneLeave):
    status: Annotated[Literal["submitted", "approved", "rejected"], BeforeValidator(_settable)]
    note: Text = ""


class NewComment(OneLeave):
    text: Text


class NewHandover(OneLeave):
    employee_id: EmployeeId = Field(description="The colleague who covers, from list_employees")
    notes: Text = ""


class Cancellation(OneLeave):
    from_date: Day | None = Field(default=None, description="Back early: cancels only from this ISO 8601 date on")


def create_leave(actor: Actor, given: NewLeave) -> Done:
    """Make a draft; update_leave_status then submits it. The server computes the hours from the calendar."""
    asked = given.asked(given.start)
    return Done(leave_id=filing.create_draft(actor, given.leave_type, asked, given.reason or "", given.employee_id).id)


def update_leave(actor: Actor, given: LeaveChange) -> Done:
    """Change a draft. With start, the time given replaces the old one. Without it, the draft keeps its first day."""
    leave = access.get_leave_to_change(actor, given.leave_id)
    if given.employee_id and access.get_colleague(given.employee_id) != leave.employee:
        message = _("A draft cannot be moved to another person. File a new leave for them.")
        raise Refusal(message, hint="See create_leave and withdraw_leave.", field="employee_id")
    if not given.model_fields_set - {"leave_id", "employee_id"}:
        raise Refusal(_("Say what to change."), hint="Give leave_type, reason, or a time such as start or hours.")
    return Done(leave_id=filing.edit_draft(actor, leave.id, given.leave_type, _new_time(leave, given), given.reason).id)


def update_leave_status(actor: Actor, given: StatusChange) -> Done:
    """Move a leave one step: submit a draft or, as its approver, approve or reject a submitted leave.

    Approving and rejecting ask the user to confirm.
    """
    if given.status != "submitted":
        return _ask(actor, AnswerLeave.name, "update_leave_status", given)
    workflow = filing.submit(actor, given.leave_id, given.note)
    values = words(workflow) | {"approvers": names(cards.answerers(workflow))}
    receipt = _("%(id)s is submitted to %(approvers)s: %(type)s, %(when)s, %(hours)s.") % values
    return Done(leave_id=given.leave_id, workflow_id=workflow.id, receipt=receipt)


def add_comment(actor: Actor, given: NewComment) -> Done:
    """Add a comment to a leave. The applicant, their managers and HR can read it."""
    comment = notes.add_comment(actor, given.leave_id, given.text)
    receipt = _("Comment added to %(id)s: “%(text)s”") % {"id": given.leave_id, "text": comment.text}
    return Done(leave_id=given.leave_id, receipt=receipt)


def schedule_handover(actor: Actor, given: NewHandover) -> Done:
    """Name the colleague who covers during a leave, in place of anyone named before."""
    handover = notes.schedule_handover(actor, given.leave_id, given.employee_id, given.notes)
    receipt = _("%(name)s is named to cover during %(id)s.") % {"name": handover.colleague.name, "id": given.leave_id}
    return Done(leave_id=given.leave_id, receipt=receipt)


def withdraw_leave(actor: Actor, given: OneLeave) -> Done:
    """Withdraw a draft or submitted leave for good. Asks the user to confirm."""
    return _ask(actor, WithdrawLeave.name, "withdraw_leave", given)


def cancel_approved_leave(actor: Actor, given: Cancellation) -> Done:
    """Cancel an approved leave and return its hours. Asks the user to confirm, and then their manager."""
    return _ask(actor, CancelLeave.name, "cancel_approved_leave", given)


def _reset_fixtures(actor: Actor, given: Arguments) -> Done:
    """For test scripts, never for an agent: erase everything and restore the demo company."""
    demo.reset(actor)
    return Done(receipt=_("The demo company is restored."))


def _ask(actor: Actor, action: str, tool: str, given: Arguments) -> Done:
    call = {"tool": tool, "arguments": {name: str(value) for name, value in given if value}}
    return Done(question_id=ask(actor, action, dict(given), call).id)


def _new_time(leave: Leave, given: LeaveChange) -> Asked | None:
    if given.start:
        return given.asked(given.start)
    if given.part or given.days is not None:
        return given.asked(leave.first_day)
    if given.end or given.hours is not None:
        return given.asked(leave.start)
    return given.asked(leave.first_day) if given.end_part else None
