"""Bringing in what an earlier system knew. Each action changes nothing the second time, in either order.

`actor` is None on the command line.
"""

from datetime import date
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from approvals import audit, clock, live
from approvals.actor import Actor
from approvals.refusals import Refusal
from leaveapp import access, closing, grants, ledger, org, policy
from leaveapp.actions import ending, filing
from leaveapp.actions.granting import check_hours
from leaveapp.balances import ZERO, Pot, stored_pots
from leaveapp.entitlement import YEAR
from leaveapp.models import Company, Employee, Grant, Leave, LeaveType, LedgerEntry, OpeningBalance
from leaveapp.models.leaves import AWAY, IN_FORCE, new_leave_id
from leaveapp.shifts import DAY
from leaveapp.spans import Asked
from leaveapp.working_time import WorkingTime


@transaction.atomic
def set_opening_balance(
    actor: Actor | None,
    employee_id: str,
    leave_type: str,
    hours: Decimal,
    on: date | None = None,
    deferred_hours: Decimal = ZERO,
) -> bool:
    """Make `hours`, and `deferred_hours` besides, what was left at the start of `on`. False if that is on record.

    `on` defaults to the day since which the employee is tracked.
    """
    employee = access.get_colleague(employee_id)
    if actor:
        # A company's only HR person has nobody else to bring their figures in.
        access.require_hr(actor, employee if set(org.hr_users()) - {actor.user} else None)
    access.lock_employee(employee.id)
    work = WorkingTime(employee)
    on = on or max(closing.tracked_since(employee, work.company), employee.hire_date)
    rule = policy.get_rule(leave_type, on)
    kind = rule.leave_type
    check_hours(hours)
    check_hours(deferred_hours)
    if not rule.has_balance:
        raise Refusal(_("%(type)s has no balance. Leave it out.") % {"type": kind}, field="leave_type")
    if deferred_hours < 0:
        raise Refusal(_("Deferred hours cannot be negative."), field="deferred_hours")
    figures = {"on": on, "hours": hours, "deferred_hours": deferred_hours}
    if OpeningBalance.objects.filter(employee=employee, leave_type=kind, **figures).exists():
        return False

    grants.make_between(employee, work, kind, on, on)
    pots = {pot.grant: pot for pot in stored_pots(employee, [kind], on, on) if pot.grant}
    if any(grant.valid_until < work.company.today for grant in pots):
        raise Refusal(_("That period has ended. Give the balance on a day in the current one."), field="on")
    own = {grant: pot for grant, pot in pots.items() if not grant.is_carried}
    carried = {grant: pot for grant, pot in pots.items() if grant.is_carried}
    if change := hours - _left_at_start(own, on):
        _enter(actor, list(own)[-1] if own else _opening_grant(employee, kind, on), change)
    if change := deferred_hours - _left_at_start(carried, on):
        ends = min((grant.valid_until for grant in own), default=None)
        _enter(actor, next(iter(carried), None) or grants.carried_into(employee, kind, on, ends), change)
    ledger.rebook(employee, kind, on, on + YEAR)

    OpeningBalance.objects.update_or_create(employee=employee, leave_type=kind, defaults=figures)
    detail = {name: str(value) for name, value in figures.items()}
    audit.record_write("opening_balance", employee.id, actor, leave_type=kind.code, **detail)
    live.publish([employee.user_id], "leaves", employee.id)
    return True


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

    openings = dict(OpeningBalance.objects.filter(employee=employee).values_list("leave_type", "on"))
    for grant, hours in ledger.charges(leave).items():
        on = openings.get(grant.leave_type_id)
        # An opening balance has this leave taken off already.
        if on and grant.valid_from <= on <= grant.valid_until and (counted := _before(leave, grant, hours, on)):
            _enter(actor, grant, counted)
    return leave, True


def _left_at_start(pots: dict[Grant, Pot], on: date) -> Decimal:
    left = sum((pot.remaining for pot in pots.values()), ZERO)
    for leave in Leave.objects.filter(entries__grant__in=pots, status__in=IN_FORCE).distinct():
        charged = {grant: hours for grant, hours in ledger.charges(leave).items() if grant in pots}
        left += sum((hours - _before(leave, grant, hours, on) for grant, hours in charged.items()), ZERO)
    return left


def _before(leave: Leave, grant: Grant, charged: Decimal, on: date) -> Decimal:
    """How much of a leave's charge to a grant is for days before `on`."""
    return min(charged, sum((hours for day, hours in leave.hours_by_day.items() if grant.valid_from <= day < on), ZERO))


def _opening_grant(employee: Employee, kind: LeaveType, on: date) -> Grant:
    validity = {"valid_from": on, "valid_until": on + YEAR - DAY}
    return Grant.objects.get_or_create(employee=employee, leave_type=kind, key=f"opening:{on}", defaults=validity)[0]


def _enter(actor: Actor | None, grant: Grant, hours: Decimal) -> None:
    LedgerEntry.objects.create(
        grant=grant, kind=LedgerEntry.Kind.OPENING, hours=hours, by=actor.user if actor else None
    )
