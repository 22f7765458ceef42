"""Writes down what the policy gives. Each period is granted once, when it is first needed."""

from datetime import date
from decimal import Decimal

from django.db import transaction
from django.db.models import Q, Sum

from leaveapp.accounting.entitlement import YEAR, Due, dues_on
from leaveapp.models import Employee, Grant, LeaveType, LedgerEntry, OpeningBalance
from leaveapp.models.ledger import CARRIED_KEY, PERIOD_KEY
from leaveapp.models.shifts import DAY
from leaveapp.worktime.working_time import WorkingTime

Kind = LedgerEntry.Kind


@transaction.atomic
def make(employee: Employee, due: Due) -> Grant:
    grant, is_new = Grant.objects.get_or_create(
        employee=employee,
        leave_type=due.leave_type,
        key=due.key,
        defaults={"valid_from": due.valid_from, "valid_until": due.valid_until},
    )
    if is_new:
        LedgerEntry.objects.create(grant=grant, kind=Kind.GRANT, hours=due.hours)
    return grant


def make_between(employee: Employee, work: WorkingTime, kind: LeaveType, first: date, last: date) -> None:
    """Grant each period that touches these days, unless it is granted already."""
    for due in missing_between(employee, work, kind, first, last):
        make(employee, due)


def missing_between(employee: Employee, work: WorkingTime, kind: LeaveType, first: date, last: date) -> list[Due]:
    dues: dict[str, Due] = {}
    day = first
    while day <= last:
        found = dues_on(employee, work, kind, day)
        dues |= {due.key: due for due in found}
        # Within a month and a rule, something new falls due only when a period ends.
        ends = [due.valid_until + DAY for due in found] or [day + DAY]
        day = min(*ends, next_month(day), *next_rule_changes(kind, day))
    if not dues:
        return []
    stored = list(Grant.objects.filter(employee=employee, leave_type=kind, key__startswith=PERIOD_KEY))
    return [
        due
        for due in dues.values()
        if not any(grant.key == due.key or _was_granted_as(grant, due, work.company.today) for grant in stored)
    ]


def _was_granted_as(grant: Grant, due: Due, today: date) -> bool:
    """A corrected hire date shifts past anniversary years too, and they must not be granted a second time."""
    if due.valid_until >= today or grant.valid_until >= today or due.valid_until.timetuple()[1:3] == (12, 31):
        return False
    return due.valid_from <= grant.valid_until and grant.valid_from <= due.valid_until


def next_month(day: date) -> date:
    return (day.replace(day=28) + 4 * DAY).replace(day=1)


def next_rule_changes(kind: LeaveType, day: date) -> list[date]:
    return [rule.effective_from for rule in kind.rules.all() if rule.effective_from > day]


def carried_into(employee: Employee, kind: LeaveType, first: date, last: date | None = None) -> Grant:
    """The grant that holds what is brought into the year that starts on `first`."""
    validity = {"valid_from": first, "valid_until": last or first + YEAR - DAY}
    key = f"{CARRIED_KEY}{first}"
    return Grant.objects.get_or_create(employee=employee, leave_type=kind, key=key, defaults=validity)[0]


def true_up(employee: Employee, work: WorkingTime, kinds: list[LeaveType]) -> list[Grant]:
    """Bring each open period to what the policy gives now, and return those that changed.

    What HR has added or taken away by hand stays. The caller holds the employee's lock.
    """
    today = min(work.company.today, employee.left_on or date.max)
    by_code = {kind.code: kind for kind in kinds}
    open_ones = employee.grants.filter(key__startswith=PERIOD_KEY, valid_until__gte=today).annotate(
        given=Sum("entries__hours", filter=Q(entries__kind__in=[Kind.GRANT, Kind.TRUE_UP]), default=Decimal(0))
    )
    changed: list[Grant] = []
    for grant in open_ones:
        kind, first = by_code[grant.leave_type_id], max(grant.valid_from, employee.hire_date)
        # Today's rule comes last and wins. If it grants in another way, the period runs out under its own rule.
        owed = {due.key: due.hours for day in (first, max(first, today)) for due in dues_on(employee, work, kind, day)}
        if difference := owed.get(grant.key, Decimal(0)) - round(grant.given, 2):
            LedgerEntry.objects.create(grant=grant, kind=Kind.TRUE_UP, hours=difference)
            changed.append(grant)
            if grant.key not in owed:
                changed += _move_opening_balance(grant, list(owed))
    return changed


def _move_opening_balance(grant: Grant, keys: list[str]) -> list[Grant]:
    """A corrected hire date puts another period in this one's place. The opening balance goes with its day."""
    same = {"employee": grant.employee_id, "leave_type": grant.leave_type_id}
    opening = OpeningBalance.objects.filter(on__range=(grant.valid_from, grant.valid_until), **same).first()
    hours = sum(entry.hours for entry in grant.entries.filter(kind=Kind.OPENING))
    if opening is None or not hours:
        return []
    LedgerEntry.objects.create(grant=grant, kind=Kind.OPENING, hours=-hours)
    heir = Grant.objects.filter(key__in=keys, valid_from__lte=opening.on, valid_until__gte=opening.on, **same).first()
    if heir is None:
        return []
    LedgerEntry.objects.create(grant=heir, kind=Kind.OPENING, hours=hours)
    return [heir]
