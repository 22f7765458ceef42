"""Counting leave again after the calendar or a schedule has changed."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from approvals.actor import Actor
from approvals.base import wording
from approvals.models import Door
from leaveapp.actions import ending
from leaveapp.lifecycle import leave_mail, transitions
from leaveapp.lifecycle.approvers import approvers_for
from leaveapp.models import Leave, LeaveEvent, Recount, Status
from leaveapp.models.leaves import IN_FORCE
from leaveapp.models.shifts import DAY
from leaveapp.organisation import access
from leaveapp.worktime import spans
from leaveapp.worktime.spans import Span
from leaveapp.worktime.working_time import Stretch, WorkingTime, each_day, in_hours

BATCH = 100
# Done at once, so that a small company sees the effect of a change without waiting for the sweep.
FIRST_BATCH = 20


def queue(actor: Actor, leaves: QuerySet[Leave], first: date, last: date | None, cause: str) -> None:
    """Have these days of these leaves counted again. With no `last`, all days from `first` on."""
    # A day either side allows for time zones and night shifts. A leave that proves unchanged is left alone.
    affected = leaves.filter(status__in=IN_FORCE, end__date__gte=first - DAY)
    if last:
        affected = affected.filter(start__date__lte=last + 2 * DAY)
    Recount.objects.bulk_create(
        Recount(leave_id=leave_id, first_day=first, last_day=last or date.max, cause=cause, by=actor.user)
        for leave_id in affected.order_by("start").values_list("id", flat=True)
    )
    transaction.on_commit(lambda: recount_queued(FIRST_BATCH), robust=True)


def recount_queued(limit: int = BATCH) -> None:
    for job in Recount.objects.select_related("by")[:limit]:
        with transaction.atomic():
            leave = access.lock_leave(job.leave_id)
            is_claimed, _rows = Recount.objects.filter(id=job.id).delete()
            if is_claimed and leave and leave.status in IN_FORCE:
                _recount(leave, job)


def _recount(leave: Leave, job: Recount) -> None:
    work, actor = WorkingTime(leave.employee), Actor(job.by, Door.SYSTEM)
    span, before, was_approved = _new_span(work, leave, job), leave.hours, leave.status == Status.APPROVED
    if span == Span(leave.start, leave.end, leave.hours_by_day):
        return
    if span is None:
        target = Status.WITHDRAWN if leave.status == Status.SUBMITTED else Status.CANCELLED
        transitions.move(leave, target, actor, job.cause)
    else:
        if job.first_day <= leave.first_day:
            leave.day_hours = work.day_hours(leave.first_day)
        ending.reshape(leave, span, LeaveEvent.Kind.RECOUNTED, actor, job.cause)

    def what_happened() -> str:
        values = {"cause": job.cause, "before": wording.hours(before), "after": wording.hours(leave.hours)}
        if span is None:
            return _("Working time has changed (%(cause)s). No leave is needed, and %(before)s are returned.") % values
        return _("Working time has changed (%(cause)s). This leave was %(before)s and is now %(after)s.") % values

    # An approver is told only when the leave now takes more than they approved.
    for reader in [leave.employee.user, *(approvers_for(leave) if was_approved and leave.hours > before else [])]:
        leave_mail.tell(reader, leave, what_happened)


def _new_span(work: WorkingTime, leave: Leave, job: Recount) -> Span | None:
    """Days outside the job keep their hours, and a leave never grows past its first or last day."""
    days = list(each_day(max(job.first_day, leave.first_day), min(job.last_day, leave.last_day)))
    by_day = {day: hours for day, hours in leave.hours_by_day.items() if day not in days}
    rule = leave.leave_type.rule_on(leave.first_day)
    start = spans.start_at_edge(work, leave) if leave.first_day in days else leave.start
    end = spans.end_at_edge(work, leave) if leave.last_day in days else leave.end
    if rule and rule.counts_calendar_days:
        return Span(start, end, dict(sorted((by_day | {day: work.day_hours(day) for day in days}).items())))

    worked: dict[date, list[Stretch]] = {}
    for day, stretch in work.between(start, end):
        if day in days:
            worked.setdefault(day, []).append(stretch)
    by_day |= {day: in_hours(spans.length(stretches)) for day, stretches in worked.items()}
    if not by_day:
        return None
    first, last = min(by_day), max(by_day)
    if first in worked:
        start = worked[first][0][0]
    elif first != leave.first_day:
        start = spans.bounds(work, first)[0]
    if last in worked:
        end = worked[last][-1][1]
    elif last != leave.last_day:
        end = spans.bounds(work, last)[1]
    return Span(start, end, dict(sorted(by_day.items())))
