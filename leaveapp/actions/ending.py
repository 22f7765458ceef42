"""How an approved leave ends: it is taken, cut short, or corrected by HR."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from approvals import clock
from approvals.actor import Actor
from approvals.refusals import Refusal
from leaveapp import access, history, ledger, transitions, wording
from leaveapp.actions.filing import set_span
from leaveapp.actions.notes import checked_text
from leaveapp.models import Leave, LeaveEvent, Status
from leaveapp.spans import Span
from leaveapp.working_time import WorkingTime

BATCH = 200


def span_until(leave: Leave, last_day: date) -> Span | None:
    """What is left of the leave if it ends with this day."""
    kept = {day: hours for day, hours in leave.hours_by_day.items() if day <= last_day}
    if not kept:
        return None
    work = WorkingTime(leave.employee)
    closing = (work.stretches(max(kept)) or work.full_day(max(kept)))[-1][1]
    return Span(leave.start, min(leave.end, closing), kept)


def shorten(leave: Leave, span: Span, actor: Actor, note: str = "", keep_cards: bool = False) -> None:
    """The caller holds the leave's lock, and an approver has accepted."""
    set_span(leave, span)
    leave.save()
    ledger.book(leave, actor.user)
    history.record(leave, LeaveEvent.Kind.SHORTENED, actor, note, keep_cards)


def outside(leave: Leave, field: str) -> Refusal:
    message = _("Choose a day from %(first)s to %(last)s.")
    return Refusal(message % {"first": wording.day(leave.first_day), "last": wording.day(leave.last_day)}, field=field)


@transaction.atomic
def correct_taken(actor: Actor, leave_id: str, reason: str) -> Leave:
    """HR cancels a leave that is on record as taken."""
    leave = access.get_leave_to_change(actor, leave_id)
    access.require_hr(actor, leave.employee)
    if leave.status != Status.TAKEN:
        raise transitions.out_of_order(leave)
    if not (reason := checked_text(reason, "reason")):
        raise Refusal(_("Give the reason for the correction."), field="reason")
    transitions.move(leave, Status.CANCELLED, actor, reason)
    return leave


def mark_taken() -> None:
    ended = Leave.objects.filter(status=Status.APPROVED, end__lte=clock.now())
    for leave_id in ended.values_list("id", flat=True)[:BATCH]:
        with transaction.atomic():
            leave = access.lock_leave(leave_id)
            if leave and leave.status == Status.APPROVED:
                transitions.move(leave, Status.TAKEN, None)
