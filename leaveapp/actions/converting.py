"""Turning days of an approved leave into another type, as when someone falls ill on holiday."""

from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from approvals.actor import Actor
from approvals.refusals import Refusal
from leaveapp import access, closing, history, leave_mail, ledger, policy, transitions
from leaveapp.actions import ending, filing
from leaveapp.actions.notes import checked_text
from leaveapp.models import Handover, Leave, LeaveEvent, LeaveType
from leaveapp.models.leaves import AWAY, new_leave_id
from leaveapp.shifts import DAY
from leaveapp.spans import Span


@dataclass(frozen=True)
class Conversion:
    leave_type: str
    first_day: date
    last_day: date
    reason: str = ""


@transaction.atomic
def convert_as_hr(actor: Actor, leave_id: str, conversion: Conversion) -> Leave:
    """Returns the leave of the new type. Anyone else asks the manager, through `convert_leave`."""
    leave = access.get_leave_to_change(actor, leave_id)
    access.require_hr(actor, leave.employee)
    if not conversion.reason.strip():
        raise Refusal(_("Give the reason. The employee will see it."), field="reason")
    converted = convert(leave, conversion, actor)
    leave_mail.tell(
        leave.employee.user, converted, lambda: _("HR changed the type of these days of %(id)s.") % {"id": leave_id}
    )
    return converted


def convert(leave: Leave, conversion: Conversion, actor: Actor) -> Leave:
    """The caller holds the leave's lock, and an approver or HR has accepted.

    Days on both sides of the converted ones end up as two leaves, since a leave is one stretch of time.
    """
    kind, span = _checked(leave, conversion)
    reason = checked_text(conversion.reason, "reason")
    before = ending.span_between(leave, leave.first_day, conversion.first_day - DAY)
    after = ending.span_between(leave, conversion.last_day + DAY, leave.last_day)
    kept = before or after
    if kept is None:
        leave.leave_type = kind
        ledger.check_enough(leave)
        leave.save()
        closing.book(leave, actor.user)
        history.record(leave, LeaveEvent.Kind.CONVERTED, actor, reason)
        return leave

    filing.set_span(leave, kept)
    leave.save()
    # An ended period is closed again only when all parts are booked, or it would pay out hours still in use.
    changed = ledger.book(leave, actor.user)
    parts = [_split_off(leave, leave.leave_type, after, leave.reason, actor)] if before and after else []
    converted = _split_off(leave, kind, span, reason, actor)
    closing.after_change(leave.employee, changed)
    history.record(leave, LeaveEvent.Kind.CONVERTED, actor, " ".join(part.id for part in [converted, *parts]))
    return converted


def _checked(leave: Leave, conversion: Conversion) -> tuple[LeaveType, Span]:
    if leave.status not in AWAY:
        raise transitions.out_of_order(leave)
    for field, day in (("first_day", conversion.first_day), ("last_day", conversion.last_day)):
        if not leave.first_day <= day <= leave.last_day:
            raise ending.outside(leave, field)
    if conversion.last_day < conversion.first_day:
        raise Refusal(_("The end is before the start. Check the dates."), field="last_day")
    span = ending.span_between(leave, conversion.first_day, conversion.last_day)
    if span is None:
        raise Refusal(_("This leave has no hours on those days. Choose a working day."), field="first_day")
    old, new = leave.leave_type.rule_on(leave.first_day), policy.get_rule(conversion.leave_type, conversion.first_day)
    if new.leave_type == leave.leave_type:
        raise Refusal(_("It is %(type)s already. Choose another type.") % {"type": new.leave_type}, field="leave_type")
    if old and old.counts_calendar_days != new.counts_calendar_days:
        raise Refusal(
            _("These two types count days differently. Cancel those days and file them anew."), field="leave_type"
        )
    return new.leave_type, span


def _split_off(leave: Leave, kind: LeaveType, span: Span, reason: str, actor: Actor) -> Leave:
    part = Leave(id=new_leave_id(), employee=leave.employee, leave_type=kind, reason=reason, day_hours=leave.day_hours)
    filing.set_span(part, span)
    if kind != leave.leave_type:
        ledger.check_enough(part)
    ending.put_on_record(part, actor, leave.id)
    if handover := Handover.objects.filter(leave=leave).first():
        Handover.objects.create(leave=part, colleague_id=handover.colleague_id, notes=handover.notes)
    return part
