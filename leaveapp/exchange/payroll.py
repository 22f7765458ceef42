"""A month's hours by person, type and pay rate. Payroll turns them into money."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from approvals.base import wording
from leaveapp.accounting import balance_reminders, pay, unconfirmed
from leaveapp.accounting.grants import next_month
from leaveapp.exchange.writing import Cell
from leaveapp.models import Company, Employee, Leave, LeaveType, Status
from leaveapp.models.leaves import AWAY
from leaveapp.models.shifts import DAY

HEADER = ["month", "employee_id", "name", "department", "leave_type", "leave_type_name", "kind", "pay_percent", "hours"]
PAYOUT_PERCENT = 100


@dataclass(frozen=True)
class PayLine:
    employee: Employee
    leave_type: LeaveType
    # Unused hours that are paid out, as against leave taken. Negative where a payout is taken back.
    is_payout: bool
    pay_percent: int
    hours: Decimal


def leaves_near(first: date, last: date) -> QuerySet[Leave]:
    """At least the approved and taken leave that has hours on these days. A night shift runs into the next."""
    zone = Company.current().zone
    begins, ends = datetime.combine(first - DAY, time(), zone), datetime.combine(last + 3 * DAY, time(), zone)
    return Leave.objects.filter(status__in=AWAY, end__gt=begins, start__lt=ends)


def lines(month: date) -> list[PayLine]:
    first, last = month.replace(day=1), next_month(month) - DAY
    totals: dict[tuple[Employee, LeaveType, bool, int], Decimal] = defaultdict(Decimal)
    for leave in leaves_near(first, last).select_related("employee").prefetch_related("leave_type__rules"):
        for day, hours in leave.hours_by_day.items():
            if first <= day <= last:
                totals[leave.employee, leave.leave_type, False, pay.pay_percent(leave, day)] += hours
    for entry in pay.payouts(first, last):
        totals[entry.grant.employee, entry.grant.leave_type, True, PAYOUT_PERCENT] -= entry.hours
    return sorted(
        (PayLine(*key, hours) for key, hours in totals.items() if hours),
        key=lambda line: (line.employee.id, line.is_payout, line.leave_type.code, -line.pay_percent),
    )


def waiting(month: date) -> int:
    first, last = month.replace(day=1), next_month(month) - DAY
    return Leave.objects.filter(status=Status.SUBMITTED, start__date__lte=last, end__date__gte=first).count()


def left_out(month: date) -> list[str]:
    """What the month's file lacks, for a door that has no page to say it on."""
    said = balance_reminders.sentences(unconfirmed.periods(Company.current()))
    if said:
        said.append(_("See “Balances to confirm” in the admin."))
    if number := waiting(month):
        message = ngettext(
            "%(number)s leave in this month still waits for approval, and is not included.",
            "%(number)s leaves in this month still wait for approval, and are not included.",
            number,
        )
        said.append(message % {"number": number})
    return said


def exported(month: date) -> list[list[Cell]]:
    return [list(HEADER), *(_row(month, line) for line in lines(month))]


def _row(month: date, line: PayLine) -> list[Cell]:
    person = [line.employee.id, line.employee.name, line.employee.department]
    what = [line.leave_type.code, line.leave_type.name, "payout" if line.is_payout else "leave"]
    return [f"{month:%Y-%m}", *person, *what, line.pay_percent, Decimal(wording.number(line.hours))]
