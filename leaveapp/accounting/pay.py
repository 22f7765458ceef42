"""What payroll needs to know: the rate for each day of leave, and the hours to pay out."""

from datetime import date, datetime, time

from dateutil.relativedelta import relativedelta
from django.db.models import QuerySet

from leaveapp.models import Company, Leave, LedgerEntry
from leaveapp.models.shifts import DAY


def pay_percent(leave: Leave, day: date) -> int:
    """By the rule in force on that day. Service is counted when the leave starts, and holds for all of it.

    For many leaves, select `employee` and prefetch `leave_type__rules`.
    """
    rules = list(leave.leave_type.rules.all())
    if not rules:
        return 100
    rule = leave.leave_type.rule_on(day) or rules[-1]
    qualifies_on = leave.employee.hire_date + relativedelta(months=rule.full_pay_after_months)
    return rule.early_pay_percent if rule.full_pay_after_months and leave.first_day < qualifies_on else rule.pay_percent


def payouts(first: date, last: date) -> QuerySet[LedgerEntry]:
    """The payouts entered between two days. Hours are negative, as they leave the balance, unless taken back."""
    zone = Company.current().zone
    entries = LedgerEntry.objects.select_related("grant__employee", "grant__leave_type")
    return entries.filter(
        kind=LedgerEntry.Kind.PAYOUT,
        at__gte=datetime.combine(first, time(), zone),
        at__lt=datetime.combine(last + DAY, time(), zone),
    )
