"""Keeps the ledger in step with a leave. Callers hold the employee's lock."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from django.contrib.auth.models import User
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from approvals.base import wording
from approvals.base.refusals import Refusal
from leaveapp.accounting.balances import ZERO
from leaveapp.accounting.usable_hours import grant_balances_for
from leaveapp.models import Employee, Grant, Leave, LeaveRule, LeaveType, LedgerEntry, Status
from leaveapp.models.leaves import AWAY, IN_FORCE
from leaveapp.models.ledger import PENDING, USED
from leaveapp.models.shifts import DAY

Charges = dict[Grant, Decimal]


def check_enough(leave: Leave) -> None:
    rule = leave.leave_type.rule_on(leave.first_day)
    if rule and rule.accrual == LeaveRule.Accrual.PER_LEAVE and leave.hours > rule.days * leave.day_hours:
        message = _("%(type)s lasts %(days)s days at most. Choose an earlier end.")
        raise Refusal(message % {"type": leave.leave_type, "days": wording.number(rule.days)}, field="end")
    _plan(leave, may_overdraw=False)


def book(leave: Leave, by: User | None) -> list[Grant]:
    """Append whatever entries bring the ledger to what the leave's status and hours now call for.

    Returns the grants that it changed.
    """
    changed = _book(leave, by)
    rule = leave.leave_type.rule_on(leave.first_day)
    if changed and rule and rule.days_not_counted:
        # An uncounted day that comes back goes to the next leave that had been counted.
        year = leave.first_day.year
        changed += rebook(leave.employee, leave.leave_type, date(year, 1, 1), date(year, 12, 31))
    return changed


def rebook(employee: Employee, kind: LeaveType, first: date, last: date) -> list[Grant]:
    """Charge the leave between two days afresh, after the grants under it have changed."""
    near = {"end__date__gte": first - DAY, "start__date__lte": last + 2 * DAY}
    leaves = employee.leaves.filter(leave_type=kind, status__in=IN_FORCE, **near).select_related("leave_type")
    within = [each for each in leaves.order_by("start") if each.first_day <= last and first <= each.last_day]
    return [grant for leave in within for grant in _book(leave, None)]


def _book(leave: Leave, by: User | None) -> list[Grant]:
    wanted = _plan(leave, may_overdraw=True) if leave.status in IN_FORCE else {}
    changed = []
    for kinds, applies in ((PENDING, leave.status == Status.SUBMITTED), (USED, leave.status in AWAY)):
        take, give_back = kinds
        booked, target = _booked(leave, kinds), wanted if applies else {}
        for grant in booked | target:
            if change := booked.get(grant, ZERO) - target.get(grant, ZERO):
                kind = give_back if change > 0 else take
                LedgerEntry.objects.create(grant=grant, kind=kind, hours=change, leave=leave, by=by)
                changed.append(grant)
    return changed


def charges(leave: Leave) -> Charges:
    """What the leave holds or has used of each grant."""
    return _booked(leave, PENDING + USED)


def remaining_after(leave: Leave) -> list[tuple[Grant, Decimal]]:
    """What is left of the leave's type once it is charged: one figure for each day on which hours end."""
    booked = charges(leave)
    planned = booked if leave.status in IN_FORCE else _plan(leave, may_overdraw=True)
    by_end: dict[date, tuple[Grant, Decimal]] = {}
    for grant_balance in grant_balances_for(
        leave, leave.leave_type, leave.first_day, leave.last_day, until=leave.last_day
    ):
        if grant_balance.grant:
            first, hours = by_end.get(grant_balance.valid_until, (grant_balance.grant, ZERO))
            left = (
                grant_balance.remaining + booked.get(grant_balance.grant, ZERO) - planned.get(grant_balance.grant, ZERO)
            )
            by_end[grant_balance.valid_until] = first, hours + left
    return list(by_end.values())


def _booked(leave: Leave, kinds: tuple[LedgerEntry.Kind, ...]) -> Charges:
    booked: Charges = defaultdict(Decimal)
    for entry in LedgerEntry.objects.filter(leave_id=leave.id, kind__in=kinds).select_related("grant"):
        booked[entry.grant] -= entry.hours
    return dict(booked)


def _plan(leave: Leave, may_overdraw: bool) -> Charges:
    prefetch_related_objects([leave.leave_type], "rules__steps")
    rule = leave.leave_type.rule_on(leave.first_day)
    if rule is None:
        return {}
    planned = _draw(leave, leave.leave_type, leave.hours_by_day, may_overdraw) if rule.has_balance else {}
    if rule.counts_toward:
        prefetch_related_objects([rule.counts_toward], "rules__steps")
        linked = rule.counts_toward.rule_on(leave.first_day)
        if linked and linked.has_balance:
            planned |= _draw(leave, rule.counts_toward, _beyond_free_days(leave, rule), may_overdraw)
    return planned


def _beyond_free_days(leave: Leave, rule: LeaveRule) -> dict[date, Decimal]:
    """The hours that count toward the linked type, once the year's uncounted days are spent."""
    spent: dict[int, Decimal] = defaultdict(Decimal)
    if rule.days_not_counted:
        others = leave.employee.leaves.filter(leave_type=leave.leave_type, status__in=IN_FORCE).exclude(id=leave.id)
        for other in others.filter(end__year__gte=leave.first_day.year - 1):
            for day, hours in other.hours_by_day.items():
                spent[day.year] += hours
            for grant, hours in charges(other).items():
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
    first, last = min(by_day), max(by_day)
    booked = charges(leave)
    # A year on, to find the hours that an ended period has handed to the next.
    grant_balances = grant_balances_for(leave, kind, first, last, until=last + 366 * DAY)
    left = {
        grant_balance.grant: grant_balance.remaining + grant_balance.lapsed + booked.get(grant_balance.grant, ZERO)
        for grant_balance in grant_balances
        if grant_balance.grant
    }
    _set_off_deficits(left)
    drawn: Charges = defaultdict(Decimal)
    short, has_grant = ZERO, False
    for day, hours in by_day.items():
        valid = [grant for grant in left if grant.valid_from <= day <= grant.valid_until]
        following = {grant.valid_until + DAY for grant in valid}
        for grant in [*valid, *(each for each in left if each.is_carried and each.valid_from in following)]:
            taken = min(hours, max(left[grant], ZERO))
            left[grant] -= taken
            drawn[grant] += taken
            hours -= taken
        if hours and valid and may_overdraw:
            # What was accepted stays charged in full, even if HR has since lowered the grant.
            drawn[valid[-1]] += hours
        short, has_grant = short + hours, has_grant or bool(valid)
    if short and not may_overdraw:
        raise _too_few(leave, kind, sum(by_day.values(), ZERO), short, has_grant)
    return {grant: hours for grant, hours in drawn.items() if hours}


def _set_off_deficits(left: Charges) -> None:
    """Grants that end together are one balance: what one of them lacks cannot be drawn from the others."""
    for short in [grant for grant, hours in left.items() if hours < 0]:
        for grant in reversed(left):
            if grant.valid_until == short.valid_until and (hours := min(left[grant], -left[short])) > 0:
                left[grant] -= hours
                left[short] += hours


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
