"""Quotas that a request opens when it is approved, such as for a wedding. Callers hold the employee's lock."""

import secrets
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _

from approvals.base import wording
from approvals.base.refusals import Refusal
from leaveapp.accounting import ledger
from leaveapp.accounting.balances import ZERO, GrantBalance, stored_grant_balances
from leaveapp.accounting.entitlement import YEAR
from leaveapp.models import Company, Grant, Leave, LeaveRule, LedgerEntry, Status
from leaveapp.models.shifts import DAY

REQUEST_KEY = "quota:request:"
Kind = LedgerEntry.Kind


@dataclass(frozen=True)
class Missing:
    """The quota that a leave lacks."""

    rule: LeaveRule
    day_hours: Decimal
    # What it must hold, with the other leave that is charged to it.
    min_hours: Decimal
    # One that an earlier request opened, and that is too small.
    grant_balance: GrantBalance | None

    @property
    def sizes(self) -> list[Decimal]:
        """In days: those of the rule's sizes that are enough, smallest first."""
        return [days for days in self.rule.quota_sizes if round(days * self.day_hours, 2) >= self.min_hours]

    @property
    def usual_hours(self) -> Decimal:
        """The smallest size, since HR can enlarge a quota, and days once taken cannot come back."""
        return round(self.sizes[0] * self.day_hours, 2) if self.sizes else self.min_hours


def missing(leave: Leave) -> Missing | None:
    """None if the type needs no quota, if there is enough, or if HR has set one by hand, which then is the limit."""
    first, last = leave.first_day, leave.last_day
    rule = leave.leave_type.rule_on(first)
    if rule is None or rule.accrual != LeaveRule.Accrual.QUOTA:
        return None
    grant_balances, own = stored_grant_balances(leave.employee, [leave.leave_type], first, last), ledger.charges(leave)
    covering = [
        grant_balance
        for grant_balance in grant_balances
        if grant_balance.valid_from <= first and last <= grant_balance.valid_until
    ]
    left = {
        grant_balance: grant_balance.remaining + own.get(grant_balance.grant, ZERO)
        for grant_balance in covering
        if grant_balance.grant
    }
    opened = max(
        (grant_balance for grant_balance in left if _is_from_a_request(grant_balance.grant)),
        key=lambda grant_balance: grant_balance.granted,
        default=None,
    )
    short = leave.hours - sum(
        (hours if grant_balance == opened else max(hours, ZERO) for grant_balance, hours in left.items()), ZERO
    )
    if short <= 0:
        return None
    if not (opened and opened.granted > 0) and any(grant_balance.granted > 0 for grant_balance in grant_balances):
        return None
    return Missing(rule, leave.day_hours, short + (opened.granted if opened else ZERO), opened)


def check_enough(leave: Leave) -> None:
    """`ledger.check_enough`, as things will be once a missing quota is open."""
    lacking = missing(leave)
    if lacking is None:
        ledger.check_enough(leave)
        return
    _check_size(lacking, lacking.min_hours + _waiting_hours(leave, lacking.rule))
    with transaction.atomic():
        _grant(leave, lacking, lacking.usual_hours, None)
        ledger.check_enough(leave)
        transaction.set_rollback(True)


def open_for(leave: Leave, lacking: Missing, by: User, days: Decimal | None = None) -> Grant:
    """Open the quota, or enlarge it, to its usual size or to `days`."""
    hours = max(lacking.usual_hours, round((days or ZERO) * lacking.day_hours, 2))
    _check_size(lacking, hours)
    return _grant(leave, lacking, hours, by)


def take_back_unused(changed: list[Grant]) -> None:
    """A quota that a request opened goes with the last leave charged to it. What HR added by hand stays."""
    for grant in filter(_is_from_a_request, dict.fromkeys(changed)):
        grant_balances = stored_grant_balances(grant.employee, [grant.leave_type], grant.valid_from, grant.valid_from)
        grant_balance = next(each for each in grant_balances if each.grant == grant)
        charged, rule = grant_balance.used + grant_balance.pending, grant.leave_type.rule_on(grant.valid_until)
        # With no size in the rule, only the hours asked for were given.
        if charged and rule and rule.days:
            continue
        given = grant.entries.filter(kind__in=[Kind.GRANT, Kind.TRUE_UP]).aggregate(hours=Sum("hours", default=ZERO))
        if (spare := min(round(given["hours"], 2) - charged, grant_balance.remaining)) > 0:
            LedgerEntry.objects.create(grant=grant, kind=Kind.TRUE_UP, hours=-spare)


def _is_from_a_request(grant: Grant | None) -> bool:
    return grant is not None and grant.key.startswith(REQUEST_KEY)


def _last_day(rule: LeaveRule, first: date) -> date:
    return first + (rule.quota_lasts_days * DAY if rule.quota_lasts_days else YEAR) - DAY


def _waiting_hours(leave: Leave, rule: LeaveRule) -> Decimal:
    """Of the other requests that wait for the same quota, and so hold no hours yet."""
    waiting = leave.employee.leaves.filter(leave_type=leave.leave_type, status=Status.SUBMITTED).exclude(id=leave.id)
    return sum(
        (
            other.hours
            for other in waiting
            if max(leave.first_day, other.first_day) <= _last_day(rule, min(leave.first_day, other.first_day))
            and not any(ledger.charges(other).values())
        ),
        ZERO,
    )


def _check_size(lacking: Missing, hours: Decimal) -> None:
    rule = lacking.rule
    if rule.days and hours > round(rule.days * lacking.day_hours, 2):
        message = _(
            "%(type)s is %(days)s days at most for one event, and with this it would be %(total)s. "
            "Shorten it, or file the rest as another type. For another event, HR opens another quota."
        )
        values = {
            "type": rule.leave_type,
            "days": wording.number(rule.days),
            "total": wording.hours_and_days(hours, lacking.day_hours),
        }
        raise Refusal(message % values, hint="Do not change the type unless the user says so.", field="leave_type")


def _grant(leave: Leave, lacking: Missing, hours: Decimal, by: User | None) -> Grant:
    if lacking.grant_balance and lacking.grant_balance.grant:
        grant, hours = lacking.grant_balance.grant, hours - lacking.grant_balance.granted
    else:
        grant = Grant.objects.create(
            employee=leave.employee,
            leave_type=leave.leave_type,
            key=f"{REQUEST_KEY}{secrets.token_hex(8)}",
            # From today, since the wedding day may be asked for after the honeymoon.
            valid_from=min(leave.first_day, Company.current().today),
            valid_until=max(leave.last_day, _last_day(lacking.rule, leave.first_day)),
        )
    LedgerEntry.objects.create(grant=grant, kind=Kind.GRANT, hours=hours, note=leave.id, by=by)
    return grant
