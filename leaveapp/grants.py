"""Which hours the policy gives an employee for a day. Each period is granted once, when it is first needed."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from dateutil.relativedelta import relativedelta
from django.db import transaction

from leaveapp.models import Employee, Grant, LeaveRule, LeaveType, LedgerEntry
from leaveapp.shifts import DAY
from leaveapp.working_time import WorkingTime


@dataclass(frozen=True)
class Due:
    leave_type: LeaveType
    key: str
    valid_from: date
    valid_until: date
    hours: Decimal


def due_on(employee: Employee, work: WorkingTime, leave_type: LeaveType, day: date) -> Due | None:
    rule = leave_type.rule_on(day)
    if rule is None or day < employee.hire_date:
        return None
    match rule.accrual:
        case LeaveRule.Accrual.YEARLY:
            first, length, days = day.replace(month=1, day=1), relativedelta(years=1), rule.days
            until = first + length
        case LeaveRule.Accrual.MONTHLY:
            first, length, days = day.replace(day=1), relativedelta(months=1), rule.days
            until = first + length
        case LeaveRule.Accrual.SENIORITY:
            first, until, days = _seniority_period(employee.hire_date, rule, day)
        case _:
            return None
    hours = days * work.day_hours(max(first, employee.hire_date))
    return Due(leave_type, f"period:{first}", first, until - DAY, hours) if days else None


def _seniority_period(hired: date, rule: LeaveRule, day: date) -> tuple[date, date, Decimal]:
    # Always counted from the hire date: stepping on from February 28 would lose a leap day for good.
    def after(months: int) -> date:
        return hired + relativedelta(months=months)

    steps = {step.months: step.days for step in rule.steps.all()}
    marks = sorted({*steps, *range(0, 12 * (day.year - hired.year + 2), 12)})
    reached = max(mark for mark in marks if after(mark) <= day)
    days = next((steps[months] for months in sorted(steps, reverse=True) if months <= reached), Decimal(0))
    return after(reached), after(marks[marks.index(reached) + 1]), days


@transaction.atomic
def make(employee: Employee, due: Due) -> Grant:
    grant, is_new = Grant.objects.get_or_create(
        employee=employee,
        leave_type=due.leave_type,
        key=due.key,
        defaults={"valid_from": due.valid_from, "valid_until": due.valid_until},
    )
    if is_new:
        LedgerEntry.objects.create(grant=grant, kind=LedgerEntry.Kind.GRANT, hours=due.hours)
    return grant
