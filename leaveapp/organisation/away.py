"""Who is away: all that colleagues may know of each other's leave."""

from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import QuerySet

from leaveapp.models import Company, Employee, Leave
from leaveapp.models.leaves import AWAY
from leaveapp.models.shifts import DAY


@dataclass(frozen=True)
class Absence:
    employee_id: str
    name: str
    start: datetime
    end: datetime


def between(start: datetime, end: datetime, among: QuerySet[Employee] | None = None) -> list[Absence]:
    zone = Company.current().zone
    leaves = Leave.objects.filter(status__in=AWAY, start__lt=end, end__gt=start)
    if among is not None:
        leaves = leaves.filter(employee__in=among)
    rows = leaves.order_by("start", "employee_id").values_list("employee_id", "employee__name", "start", "end")
    return [Absence(id_, name, begins.astimezone(zone), ends.astimezone(zone)) for id_, name, begins, ends in rows]


def on_days(first: date, last: date, among: QuerySet[Employee] | None = None) -> list[Absence]:
    zone = Company.current().zone
    return between(datetime.combine(first, time(), zone), datetime.combine(last + DAY, time(), zone), among)
