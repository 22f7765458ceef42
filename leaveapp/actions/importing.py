"""Bringing in what an earlier system knew. Each action changes nothing the second time, in either order.

`actor` is None on the command line.
"""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from approvals import audit, live
from approvals.actor import Actor
from approvals.base import clock, wording
from approvals.base.refusals import Refusal
from leaveapp.accounting import closing, grants, ledger, unconfirmed
from leaveapp.accounting.balances import ZERO, GrantBalance, stored_grant_balances
from leaveapp.accounting.entitlement import YEAR
from leaveapp.actions import ending, filing
from leaveapp.actions.granting import check_hours
from leaveapp.actions.payouts import require_second_person
from leaveapp.models import Company, Employee, Grant, Leave, LeaveType, LedgerEntry, OpeningBalance
from leaveapp.models.leaves import AWAY, IN_FORCE, new_leave_id
from leaveapp.models.ledger import CARRIED_KEY
from leaveapp.models.shifts import DAY
from leaveapp.organisation import access
from leaveapp.policies import leave_rules
from leaveapp.worktime.spans import Asked
from leaveapp.worktime.working_time import WorkingTime

OPENING_KEY = "opening:"


@dataclass(frozen=True)
class Opened:
    """What giving an opening balance did."""

    opening: OpeningBalance
    is_new: bool
    # Today's balance.
    before: Decimal
    after: Decimal
    # What its period has paid, carried and let lapse, before and after. All 0 unless it has ended.
    moved_before: dict[LedgerEntry.Kind, Decimal]
    moved: dict[LedgerEntry.Kind, Decimal]


@transaction.atomic
def set_opening_balance(
    actor: Actor | None,
    employee_id: str,
    leave_type: str,
    hours: Decimal,
    on: date | None = None,
    deferred_hours: Decimal | None = None,
) -> Opened | None:
    """Make `hours`, and `deferred_hours` besides, what was left at the start of `on`. None if that is on record.

    What is not given stays as it is stored. The first time, `on` is the day since which the employee is tracked.
    """
    access.lock_employee(employee_id)
    employee = access.get_colleague(employee_id)
    if actor:
        require_second_person(actor, employee)
    work = WorkingTime(employee)
    company, today = work.company, work.company.today
    stored = OpeningBalance.objects.filter(employee=employee, leave_type=leave_type).order_by("-on")
    day = on or stored.values_list("on", flat=True).first() or _first_tracked_day(employee, company)
    rule = leave_rules.get_rule(leave_type, day)
    kind = rule.leave_type
    check_hours(hours)
    check_hours(deferred_hours or ZERO)
    if not rule.has_balance:
        raise Refusal(_("%(type)s has no balance. Leave it out.") % {"type": kind}, field="leave_type")
    if deferred_hours and deferred_hours < 0:
        raise Refusal(_("Deferred hours cannot be negative."), field="deferred_hours")
    if (same := stored.filter(on=day, hours=hours).first()) and deferred_hours in (None, same.deferred_hours):
        return None

    grants.make_between(employee, work, kind, day, day)
    grants.make_between(employee, work, kind, max(day, today), today)
    first, last = _period_around(employee, kind, day)
    _check_day(employee, company, kind, day, last, is_stated=on is not None)
    before, moved_before = _left_today(employee, kind, today), closing.moved_out(employee, kind, last)
    closing.reopen(employee, kind, last, actor)

    replaced = stored.filter(on__range=(first, last))
    known = replaced.first()
    if known and known.on > day:
        # What was brought in for the later day would count on top of these figures.
        for prefix in [OPENING_KEY] if deferred_hours is None else [OPENING_KEY, CARRIED_KEY]:
            _empty(actor, employee, kind, f"{prefix}{known.on}")
    grant_balances = {
        grant_balance.grant: grant_balance
        for grant_balance in stored_grant_balances(employee, [kind], day, day)
        if grant_balance.grant
    }
    own = {grant: grant_balance for grant, grant_balance in grant_balances.items() if not grant.is_carried}
    carried = {grant: grant_balance for grant, grant_balance in grant_balances.items() if grant.is_carried}
    if change := hours - _left_at_start(own, day):
        ending_then = [grant for grant in own if grant.valid_until == last]
        _enter(actor, ending_then[-1] if own else _opening_grant(employee, kind, day), change)
    if deferred_hours is None:
        deferred_hours = known.deferred_hours if known else _left_at_start(carried, day)
    elif change := deferred_hours - _left_at_start(carried, day):
        _enter(actor, next(iter(carried), None) or grants.carried_into(employee, kind, day, last), change)
    ledger.rebook(employee, kind, day, day + YEAR)

    replaced.delete()
    figures = {"on": day, "hours": hours, "deferred_hours": deferred_hours}
    opening = OpeningBalance.objects.create(employee=employee, leave_type=kind, **figures)
    detail = {name: str(value) for name, value in figures.items()}
    audit.record_write("opening_balance", employee.id, actor, leave_type=kind.code, **detail)
    live.publish([employee.user_id], "leaves", employee.id)
    if last < today or employee.has_left:
        closing.close_ended(employee, [kind])
    after, moved = _left_today(employee, kind, today), closing.moved_out(employee, kind, last)
    return Opened(opening, known is None, before, after, moved_before, moved)


def _first_tracked_day(employee: Employee, company: Company) -> date:
    return min(max(closing.tracked_since(employee, company), employee.hire_date), employee.left_on or date.max)


def _period_around(employee: Employee, kind: LeaveType, day: date) -> tuple[date, date]:
    """Its first and last day. Where the policy gives nothing, an opening balance lasts a year."""
    valid = [
        grant_balance
        for grant_balance in stored_grant_balances(employee, [kind], day, day)
        if grant_balance.grant and not grant_balance.grant.is_carried
    ]
    if not valid:
        return day - YEAR + DAY, day + YEAR - DAY
    from_policy = [
        grant_balance for grant_balance in valid if grant_balance.grant and grant_balance.grant.is_from_policy
    ]
    # A corrected hire date leaves an empty period behind.
    period = [grant_balance for grant_balance in from_policy if grant_balance.granted] or from_policy or valid
    return min(grant_balance.valid_from for grant_balance in period), min(
        grant_balance.valid_until for grant_balance in period
    )


def _check_day(employee: Employee, company: Company, kind: LeaveType, day: date, last: date, is_stated: bool) -> None:
    if not employee.hire_date <= day <= (employee.left_on or date.max):
        message = _("%(name)s did not work here on %(day)s. Give the balance on a day when they did.")
        raise Refusal(message % {"name": employee.name, "day": wording.day(day)}, field="on")
    if last >= company.today and not (employee.has_left and closing.is_closed_by_policy(kind)):
        return
    waiting = [each.grant for each in unconfirmed.periods(company, employee)]
    if not any((grant.leave_type_id, grant.valid_until) == (kind.code, last) for grant in waiting):
        message = _("That period has ended. Give the balance on a day in the current one, or correct its payout.")
        raise Refusal(message, field="on")
    if not is_stated and not employee.has_left:
        # Today's figure, taken for the old period's, would be paid out.
        message = _(
            "A period ended on %(last)s. Say on which day these hours were left: "
            "%(day)s for that period, or a later day for the current one."
        )
        raise Refusal(message % {"last": last, "day": day}, field="on")


def _left_today(employee: Employee, kind: LeaveType, today: date) -> Decimal:
    return sum(
        (grant_balance.remaining for grant_balance in stored_grant_balances(employee, [kind], today, today)), ZERO
    )


def _empty(actor: Actor | None, employee: Employee, kind: LeaveType, key: str) -> None:
    for grant in employee.grants.filter(leave_type=kind, key=key):
        if hours := sum((entry.hours for entry in grant.entries.filter(kind=LedgerEntry.Kind.OPENING)), ZERO):
            _enter(actor, grant, -hours)


@transaction.atomic
def record_past_leave(
    actor: Actor | None, employee_id: str, leave_type: str, asked: Asked, reason: str = ""
) -> tuple[Leave, bool]:
    """Put a leave that is over on record as taken, with no card and no mail. Also says whether it is new.

    It happened, so it is charged even where the balance is too low.
    """
    if actor:
        access.require_hr(actor)
    employee = access.get_colleague(employee_id)
    access.lock_employee(employee.id)
    leave = Leave(id=new_leave_id(), employee=employee)
    filing.measure(leave, leave_type, asked, reason, furthest=None)
    if leave.end > clock.now():
        raise Refusal(_("That leave is not over yet. File it in the usual way."), field="end")
    same = {"leave_type": leave.leave_type, "start": leave.start, "end": leave.end}
    if known := employee.leaves.filter(status__in=AWAY, **same).first():
        return known, False
    # From then on, recording one's own leave would be approving it.
    if actor and leave.last_day >= closing.tracked_since(employee, Company.current()):
        access.require_hr(actor, employee)
    filing.check_overlap(leave)
    ending.put_on_record(leave, actor)

    openings = list(OpeningBalance.objects.filter(employee=employee).values_list("leave_type", "on"))
    charges = ledger.charges(leave)
    for grant, hours in charges.items():
        days = [on for code, on in openings if code == grant.leave_type_id]
        if counted := max((_taken_off_already(leave, grant, hours, on) for on in days), default=ZERO):
            _enter(actor, grant, counted)
    if openings:
        closing.after_change(employee, list(charges))
    return leave, True


def _taken_off_already(leave: Leave, grant: Grant, charged: Decimal, on: date) -> Decimal:
    """How much of a leave's charge the opening balance of `on` has allowed for."""
    if grant.is_carried and leave.last_day < on < grant.valid_from:
        # Its own period has closed, so it was charged to what that period handed on.
        return charged
    return _before(leave, grant, charged, on) if grant.valid_from <= on <= grant.valid_until else ZERO


def _left_at_start(grant_balances: dict[Grant, GrantBalance], on: date) -> Decimal:
    left = sum((grant_balance.remaining for grant_balance in grant_balances.values()), ZERO)
    for leave in Leave.objects.filter(entries__grant__in=grant_balances, status__in=IN_FORCE).distinct():
        charged = {grant: hours for grant, hours in ledger.charges(leave).items() if grant in grant_balances}
        left += sum((hours - _before(leave, grant, hours, on) for grant, hours in charged.items()), ZERO)
    return left


def _before(leave: Leave, grant: Grant, charged: Decimal, on: date) -> Decimal:
    """How much of a leave's charge to a grant is for days before `on`."""
    return min(charged, sum((hours for day, hours in leave.hours_by_day.items() if grant.valid_from <= day < on), ZERO))


def _opening_grant(employee: Employee, kind: LeaveType, on: date) -> Grant:
    validity = {"valid_from": on, "valid_until": on + YEAR - DAY}
    key = f"{OPENING_KEY}{on}"
    return Grant.objects.get_or_create(employee=employee, leave_type=kind, key=key, defaults=validity)[0]


def _enter(actor: Actor | None, grant: Grant, hours: Decimal) -> None:
    LedgerEntry.objects.create(
        grant=grant, kind=LedgerEntry.Kind.OPENING, hours=hours, by=actor.user if actor else None
    )
