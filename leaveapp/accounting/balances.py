"""Balances are read from the ledger and stored nowhere else."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Q, Sum

from leaveapp.accounting import grants
from leaveapp.accounting.entitlement import dues_on
from leaveapp.models import Employee, Grant, LeaveRule, LeaveType, LedgerEntry
from leaveapp.models.ledger import PENDING, USED
from leaveapp.policies import leave_rules
from leaveapp.worktime.working_time import WorkingTime

ZERO = Decimal(0)


@dataclass(frozen=True)
class GrantBalance:
    """One grant's figures. `grant` is None for another period's, which the policy gives but nobody has needed."""

    grant: Grant | None
    valid_from: date
    valid_until: date
    granted: Decimal
    used: Decimal = ZERO
    pending: Decimal = ZERO
    # Moved out when the period closed. `granted` is net of these, and of what was paid out.
    carried_out: Decimal = ZERO
    lapsed: Decimal = ZERO

    @property
    def remaining(self) -> Decimal:
        return self.granted - self.used - self.pending


@dataclass(frozen=True)
class Balance:
    leave_type: LeaveType
    day_hours: Decimal
    grant_balances: list[GrantBalance]

    @property
    def granted(self) -> Decimal:
        return sum((grant_balance.granted for grant_balance in self.grant_balances), ZERO)

    @property
    def used(self) -> Decimal:
        return sum((grant_balance.used for grant_balance in self.grant_balances), ZERO)

    @property
    def pending(self) -> Decimal:
        return sum((grant_balance.pending for grant_balance in self.grant_balances), ZERO)

    @property
    def remaining(self) -> Decimal:
        return self.granted - self.used - self.pending

    @property
    def expires_on(self) -> date | None:
        """The last day of the hours that end first."""
        with_hours = [
            grant_balance for grant_balance in self.grant_balances if grant_balance.remaining > 0
        ] or self.grant_balances
        return min((grant_balance.valid_until for grant_balance in with_hours), default=None)


def balances(employee: Employee, day: date | None = None) -> list[Balance]:
    """Each type that has a balance, for the period that contains `day`."""
    work = WorkingTime(employee)
    day = day or work.company.today
    return under(leave_rules.rules_in_force(day), employee, work, day)


def under(rules: list[LeaveRule], employee: Employee, work: WorkingTime, day: date) -> list[Balance]:
    kinds = [rule.leave_type for rule in rules if rule.has_balance]
    stored = stored_grant_balances(employee, kinds, day, day)
    keys = {
        (grant_balance.grant.leave_type_id, grant_balance.grant.key) for grant_balance in stored if grant_balance.grant
    }
    result = []
    for kind in kinds:
        grant_balances = [
            grant_balance
            for grant_balance in stored
            if grant_balance.grant and grant_balance.grant.leave_type_id == kind.code
        ]
        for due in dues_on(employee, work, kind, day):
            if (kind.code, due.key) not in keys:
                # Looking at another year grants nothing: the policy may change before it comes.
                is_current = due.valid_from <= work.company.today <= due.valid_until and not employee.has_left
                grant = grants.make(employee, due) if is_current else None
                grant_balances.append(GrantBalance(grant, due.valid_from, due.valid_until, due.hours))
        result.append(Balance(kind, work.day_hours(day), grant_balances))
    return result


def stored_grant_balances(
    employee: Employee, kinds: Iterable[LeaveType], first: date, last: date
) -> list[GrantBalance]:
    """The grants that are valid at some time between two days, in the order in which they are used."""
    found = Grant.objects.filter(employee=employee, leave_type__in=kinds, valid_from__lte=last, valid_until__gte=first)
    summed = found.annotate(
        total=Sum("entries__hours", default=ZERO),
        used=-_sum_of(*USED),
        pending=-_sum_of(*PENDING),
        carried_out=-_sum_of(LedgerEntry.Kind.CARRY_OUT),
        lapsed=-_sum_of(LedgerEntry.Kind.LAPSE),
    )
    return [
        GrantBalance(
            each,
            each.valid_from,
            each.valid_until,
            # SQLite adds decimals as floats.
            *(
                round(hours, 2) + ZERO
                for hours in (
                    each.total + each.used + each.pending,
                    each.used,
                    each.pending,
                    each.carried_out,
                    each.lapsed,
                )
            ),
        )
        for each in sorted(summed, key=lambda each: (each.valid_until, not each.is_carried, each.valid_from, each.id))
    ]


def _sum_of(*kinds: LedgerEntry.Kind) -> Sum:
    return Sum("entries__hours", filter=Q(entries__kind__in=kinds), default=ZERO)
