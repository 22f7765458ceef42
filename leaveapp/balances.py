"""Balances are read from the ledger and stored nowhere else."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Q, Sum

from leaveapp import grants, policy
from leaveapp.models import Employee, Grant, LeaveType
from leaveapp.models.ledger import PENDING, USED
from leaveapp.working_time import WorkingTime

ZERO = Decimal(0)


@dataclass(frozen=True)
class Pot:
    """One grant's figures. `grant` is None for another period's, which the policy gives but nobody has needed."""

    grant: Grant | None
    valid_from: date
    valid_until: date
    granted: Decimal
    used: Decimal = ZERO
    pending: Decimal = ZERO

    @property
    def remaining(self) -> Decimal:
        return self.granted - self.used - self.pending


@dataclass(frozen=True)
class Balance:
    leave_type: LeaveType
    day_hours: Decimal
    pots: list[Pot]

    @property
    def granted(self) -> Decimal:
        return sum((pot.granted for pot in self.pots), ZERO)

    @property
    def used(self) -> Decimal:
        return sum((pot.used for pot in self.pots), ZERO)

    @property
    def pending(self) -> Decimal:
        return sum((pot.pending for pot in self.pots), ZERO)

    @property
    def remaining(self) -> Decimal:
        return self.granted - self.used - self.pending

    @property
    def expires_on(self) -> date | None:
        """The last day of the hours that end first."""
        with_hours = [pot for pot in self.pots if pot.remaining > 0] or self.pots
        return min((pot.valid_until for pot in with_hours), default=None)


def balances(employee: Employee, day: date | None = None) -> list[Balance]:
    """Each type that has a balance, for the period that contains `day`."""
    work = WorkingTime(employee)
    day = day or work.company.today
    kinds = [rule.leave_type for rule in policy.rules_in_force(day) if rule.has_balance]
    stored = stored_pots(employee, kinds, day, day)
    keys = {(pot.grant.leave_type_id, pot.grant.key) for pot in stored if pot.grant}
    result = []
    for kind in kinds:
        pots = [pot for pot in stored if pot.grant and pot.grant.leave_type_id == kind.code]
        due = grants.due_on(employee, work, kind, day)
        if due and (kind.code, due.key) not in keys:
            # Looking at another year grants nothing: the policy may change before it comes.
            is_current = due.valid_from <= work.company.today <= due.valid_until
            pots.append(Pot(grants.make(employee, due) if is_current else None, *_terms(due)))
        result.append(Balance(kind, work.day_hours(day), pots))
    return result


def _terms(due: grants.Due) -> tuple[date, date, Decimal]:
    return due.valid_from, due.valid_until, due.hours


def stored_pots(employee: Employee, kinds: Iterable[LeaveType], first: date, last: date) -> list[Pot]:
    """The grants that are valid at some time between two days, those that end first in front."""
    found = Grant.objects.filter(employee=employee, leave_type__in=kinds, valid_from__lte=last, valid_until__gte=first)
    summed = found.annotate(
        total=Sum("entries__hours", default=ZERO),
        used=-Sum("entries__hours", filter=Q(entries__kind__in=USED), default=ZERO),
        pending=-Sum("entries__hours", filter=Q(entries__kind__in=PENDING), default=ZERO),
    ).order_by("valid_until", "valid_from", "id")
    return [
        Pot(each, each.valid_from, each.valid_until, each.total + each.used + each.pending, each.used, each.pending)
        for each in summed
    ]
