"""The balances of a manager's direct reports."""

from collections.abc import Sequence
from datetime import date

from django.contrib.auth.models import User
from django.db.models import QuerySet

from leaveapp.accounting import balances
from leaveapp.models import Employee
from leaveapp.organisation import access
from leaveapp.policies import leave_rules
from leaveapp.worktime.working_time import WorkingTime


def reports_of(manager: Employee, seen_by: User) -> QuerySet[Employee]:
    reports = access.people_seen_by(seen_by).filter(manager=manager, user__is_active=True)
    return reports.select_related("user").order_by("id")


def of_each(people: Sequence[Employee], day: date | None = None) -> dict[Employee, list[balances.Balance]]:
    """The policy, the calendar and the schedules are read once, which leaves one sum of the ledger for each person."""
    if not people:
        return {}
    first = WorkingTime(people[0])
    day = day or first.company.today
    rules = leave_rules.rules_in_force(day)
    return {person: balances.under(rules, person, work, day) for person, work in first.of_each(people).items()}
