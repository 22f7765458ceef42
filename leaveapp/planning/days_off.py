"""The days on which one person does not work, and those that they work beyond their schedule."""

from dataclasses import dataclass
from datetime import date

from leaveapp.models.shifts import Shift
from leaveapp.planning.ranges import check_range
from leaveapp.worktime.working_time import WorkingTime, each_day


@dataclass(frozen=True)
class DaysOff:
    # Each day with its holiday's name, or None for a rest day.
    days: dict[date, str | None]
    make_up_days: dict[date, tuple[Shift, ...]]


def days_off(work: WorkingTime, first: date, last: date) -> DaysOff:
    check_range(first, last)
    found = DaysOff({}, {})
    for day in each_day(first, last):
        if not (shifts := work.shifts(day)):
            found.days[day] = work.calendar.holiday(day)
        elif work.calendar.is_make_up_day(day) and not work.schedule(day).week[day.weekday()]:
            found.make_up_days[day] = shifts
    return found
