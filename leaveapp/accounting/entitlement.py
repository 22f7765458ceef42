"""Which hours the policy gives an employee for a day. Arithmetic only: `grants` writes them down."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from leaveapp.models import Employee, LeaveRule, LeaveType
from leaveapp.models.ledger import PERIOD_KEY
from leaveapp.models.shifts import DAY
from leaveapp.worktime.working_time import WorkingTime

Accrual = LeaveRule.Accrual
MONTH, YEAR = relativedelta(months=1), relativedelta(years=1)


@dataclass(frozen=True)
class Due:
    leave_type: LeaveType
    valid_from: date
    valid_until: date
    hours: Decimal

    @property
    def key(self) -> str:
        return f"{PERIOD_KEY}{self.valid_from}:{self.valid_until}"


class Period(NamedTuple):
    first: date
    # The day after its last.
    end: date
    days: Fraction
    is_a_share: bool = False


def dues_on(employee: Employee, work: WorkingTime, leave_type: LeaveType, day: date) -> list[Due]:
    """One for each period that contains the day. Only an allowance that adds up has several."""
    rule = leave_type.rule_on(day)
    if rule is None or not employee.hire_date <= day <= (employee.left_on or date.max):
        return []
    dues: list[Due] = []
    exact = Fraction(0)
    for period in _periods(employee, rule, day):
        hours = period.days * Fraction(work.day_hours(max(period.first, employee.hire_date)))
        # A share is rounded up, so that all of it can be taken and nobody gets less than the minimum.
        step = rule.unit_hours if period.is_a_share else Decimal("0.01")
        exact += hours
        # Rounded as a running total, so that twelve twelfths make exactly one year.
        rounded = ceil(exact / Fraction(step)) * step - sum(due.hours for due in dues)
        if rounded and period.first <= day:
            dues.append(Due(leave_type, period.first, period.end - DAY, rounded))
    return dues


def _periods(employee: Employee, rule: LeaveRule, day: date) -> list[Period]:
    new_year, month = day.replace(month=1, day=1), day.replace(day=1)
    match rule.accrual:
        case Accrual.YEARLY:
            return [_allowance(employee, rule, new_year, new_year + YEAR)]
        case Accrual.MONTHLY:
            return [_allowance(employee, rule, month, month + MONTH)]
        case Accrual.ACCRUING:
            starts = (new_year + MONTH * number for number in range(day.month))
            earned = [start for start in starts if start + MONTH > max(employee.hire_date, _method_since(rule))]
            months = (_allowance(employee, rule, start, start + MONTH) for start in earned)
            return [Period(each.first, new_year + YEAR, each.days / 12) for each in months]
        case Accrual.SENIORITY:
            return [_anniversary(employee, rule, day)]
        case Accrual.PRO_RATA:
            return _calendar_year(employee, rule, new_year)
    return []


def _method_since(rule: LeaveRule) -> date:
    """Since when the type has been granted in this rule's way, whatever the amounts."""
    since = rule.effective_from
    while (earlier := rule.leave_type.rule_on(since - DAY)) and earlier.accrual == rule.accrual:
        since = earlier.effective_from
    return since


def _allowance(employee: Employee, rule: LeaveRule, first: date, end: date) -> Period:
    whole = Period(first, end, Fraction(rule.days))
    if not rule.is_prorated:
        return whole
    days = _share(whole, employee.hire_date, employee.left_on + DAY if employee.left_on else end)
    return Period(first, end, days, is_a_share=days != whole.days)


def _service_periods(hired: date, rule: LeaveRule, through_year: int) -> list[Period]:
    # Always counted from the hire date: stepping on from February 28 would lose a leap day for good.
    steps = {step.months: Fraction(step.days) for step in rule.steps.all()}
    horizon = 12 * (through_year - hired.year + 1)
    marks = sorted({*(months for months in steps if months < horizon), *range(0, horizon + 1, 12)})
    periods, days = [], Fraction(0)
    for mark, following in pairwise(marks):
        days = steps.get(mark, days)
        periods.append(Period(hired + MONTH * mark, hired + MONTH * following, days))
    return periods


def _anniversary(employee: Employee, rule: LeaveRule, day: date) -> Period:
    period = next(each for each in _service_periods(employee.hire_date, rule, day.year) if day < each.end)
    if not _began_under(period, rule, Accrual.PRO_RATA):
        return period
    # The company changed method, and its last calendar year already holds the first part of this period.
    uncovered = date((_method_since(rule) - DAY).year + 1, 1, 1)
    return period._replace(days=_share(period, uncovered, period.end), is_a_share=True)


def _calendar_year(employee: Employee, rule: LeaveRule, new_year: date) -> list[Period]:
    """Each period of service adds the share of its days that falls in the year."""
    left_on, end = employee.left_on or date.max, new_year + YEAR
    shares = {
        # A period's days are earned on its first day, so someone who leaves is owed all of their last one.
        period.first: _share(period, new_year, period.end if left_on < end else end)
        for period in _service_periods(employee.hire_date, rule, new_year.year)
        if period.first <= left_on and period.first < end and not _began_under(period, rule, Accrual.SENIORITY)
    }
    starts = [first for first, days in shares.items() if days]
    return [Period(max(new_year, starts[0]), end, sum(shares.values(), Fraction(0)), True)] if starts else []


def _began_under(period: Period, rule: LeaveRule, accrual: LeaveRule.Accrual) -> bool:
    then = rule.leave_type.rule_on(period.first)
    return then is not None and then.accrual == accrual


def _share(period: Period, first: date, end: date) -> Fraction:
    overlap = _in_months(min(period.end, end)) - _in_months(max(period.first, first))
    return period.days * max(overlap, Fraction(0)) / (_in_months(period.end) - _in_months(period.first))


def _in_months(day: date) -> Fraction:
    return 12 * day.year + day.month + Fraction(day.day - 1, monthrange(day.year, day.month)[1])
