"""Keeps the ledger in step with a leave. Callers hold the employee's lock."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from approvals.refusals import Refusal
from leaveapp import grants, wording
from leaveapp.balances import ZERO, stored_pots
from leaveapp.models import Grant, Leave, LeaveRule, LeaveType, LedgerEntry, Status
from leaveapp.models.leaves import AWAY, IN_FORCE
from leaveapp.models.ledger import PENDING, USED
from leaveapp.working_time import WorkingTime

Charges = dict[Grant, Decimal]


def check_enough(leave: Leave) -> None:
    rule = leave.leave_type.rule_on(leave.first_day)
    if rule and rule.accrual == LeaveRule.Accrual.PER_LEAVE and leave.hours > rule.days * leave.day_hours:
        message = _("%(type)s lasts %(days)s days at most. Choose an earlier end.")
        raise Refusal(message % {"type": leave.leave_type, "days": wording.number(rule.days)}, field="end")
    _plan(leave, may_overdraw=False)


def book(leave: Leave, by: User | None) -> None:
    """Append whatever entries bring the ledger to what the leave's status and hours now call for."""
    wanted = _plan(leave, may_overdraw=True) if leave.status in IN_FORCE else {}
    for kinds, applies in ((PENDING, leave.status == Status.SUBMITTED), (USED, leave.status in AWAY)):
        take, give_back = kinds
        booked, target = _booked(leave, kinds), wanted if applies else {}
        for grant in booked | target:
            if change := booked.get(grant, ZERO) - target.get(grant, ZERO):
                kind = give_back if change > 0 else take
                LedgerEntry.objects.create(grant=grant, kind=kind, hours=change, leave=leave, by=by)


def remaining_after(leave: Leave) -> list[tuple[Grant, Decimal]]:
    """For each grant of its type that the leave draws on, what is left of that period once it is charged."""
    booked, planned = _booked(leave, PENDING + USED), _plan(leave, may_overdraw=True)
    if leave.status in IN_FORCE:
        planned = booked
    pots = stored_pots(leave.employee, [leave.leave_type], leave.first_day, leave.last_day)
    return [
        (pot.grant, pot.remaining + booked.get(pot.grant, ZERO) - planned.get(pot.grant, ZERO))
        for pot in pots
        if pot.grant
    ]


def _booked(leave: Leave, kinds: tuple[LedgerEntry.Kind, ...]) -> Charges:
    booked: Charges = defaultdict(Decimal)
    for entry in LedgerEntry.objects.filter(leave_id=leave.id, kind__in=kinds).select_related("grant"):
        booked[entry.grant] -= entry.hours
    return dict(booked)


def _plan(leave: Leave, may_overdraw: bool) -> Charges:
    rule = leave.leave_type.rule_on(leave.first_day)
    if rule is None:
        return {}
    charges = _draw(leave, leave.leave_type, leave.hours_by_day, may_overdraw) if rule.has_balance else {}
    if rule.counts_toward:
        charges |= _draw(leave, rule.counts_toward, _beyond_free_days(leave, rule), may_overdraw)
    return charges


def _beyond_free_days(leave: Leave, rule: LeaveRule) -> dict[date, Decimal]:
    """The hours that count toward the linked type, once the year's uncounted days are spent."""
    spent: dict[int, Decimal] = defaultdict(Decimal)
    if rule.days_not_counted:
        others = leave.employee.leaves.filter(leave_type=leave.leave_type, status__in=IN_FORCE).exclude(id=leave.id)
        for other in others.filter(end__year__gte=leave.first_day.year - 1):
            for day, hours in other.hours_by_day.items():
                spent[day.year] += hours
            for grant, hours in _booked(other, PENDING + USED).items():
                if grant.leave_type_id == rule.counts_toward_id:
                    spent[grant.valid_from.year] -= hours
    counted = {}
    for day, hours in leave.hours_by_day.items():
        free = min(hours, max(rule.days_not_counted * leave.day_hours - spent[day.year], ZERO))
        spent[day.year] += free
        if hours > free:
            counted[day] = hours - free
    return counted


def _draw(leave: Leave, kind: LeaveType, by_day: dict[date, Decimal], may_overdraw: bool) -> Charges:
    """Charge each day to the grants valid on it, using those that end first."""
    if not by_day:
        return {}
    pots = _pots_for(leave, kind, list(by_day))
    booked = _booked(leave, PENDING + USED)
    left = {grant: remaining + booked.get(grant, ZERO) for grant, remaining in pots.items()}
    charges: Charges = defaultdict(Decimal)
    short = ZERO
    for day, hours in by_day.items():
        valid = [grant for grant in left if grant.valid_from <= day <= grant.valid_until]
        for grant in valid:
            # What was accepted stays charged in full, even if HR has since lowered the grant.
            taken = hours if may_overdraw and grant == valid[-1] else min(hours, max(left[grant], ZERO))
            left[grant] -= taken
            charges[grant] += taken
            hours -= taken
        short += hours
    if short and not may_overdraw:
        raise _too_few(leave, kind, sum(by_day.values(), ZERO), short, has_grant=bool(pots))
    return {grant: hours for grant, hours in charges.items() if hours}


def _pots_for(leave: Leave, kind: LeaveType, days: list[date]) -> Charges:
    def stored() -> Charges:
        return {pot.grant: pot.remaining for pot in stored_pots(leave.employee, [kind], days[0], days[-1]) if pot.grant}

    work, pots = WorkingTime(leave.employee), stored()
    due = {due.key: due for day in days if (due := grants.due_on(leave.employee, work, kind, day))}
    missing = due.keys() - {grant.key for grant in pots}
    for key in sorted(missing):
        grants.make(leave.employee, due[key])
    return stored() if missing else pots


def _too_few(leave: Leave, kind: LeaveType, needed: Decimal, short: Decimal, has_grant: bool) -> Refusal:
    values = {
        "type": kind,
        "needed": wording.hours(needed),
        "left": wording.hours(needed - short),
        "short": wording.hours(short),
    }
    if has_grant:
        message = _(
            "%(type)s is %(short)s short: this needs %(needed)s and %(left)s are left. "
            "Shorten it, or file the rest as another type."
        )
    else:
        message = _("No hours of %(type)s are granted for those dates. Ask HR to open a quota, or choose another type.")
    return Refusal(message % values, hint="Do not change the type unless the user says so.", field="leave_type")
