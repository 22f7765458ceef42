"""The person's own days and hours. Nothing else in this package knows when anyone works."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

DAY = timedelta(days=1)
MAX_DAYS_OFF_IN_A_ROW = 60


@dataclass(frozen=True)
class Calendar:
    now: datetime  # naive, local
    hours_on: Callable[[date], tuple[tuple[time, time], ...]]  # that day's working periods; none on a day off
    holidays: Mapping[date, tuple[str, ...]]

    @property
    def today(self) -> date:
        return self.now.date()

    def works(self, day: date) -> bool:
        return bool(self.hours_on(day))

    def working_days(self, first: date, last: date) -> list[date]:
        return [day for day in each_day(first, last) if self.works(day)]

    def working_day(self, start: date, count: int) -> date:
        """The working day `count` after `start`, or before it when negative."""
        step, day = DAY if count > 0 else -DAY, start
        for _ in range(abs(count)):
            later = (day + step * days for days in range(1, MAX_DAYS_OFF_IN_A_ROW))
            day = next(filter(self.works, later), day + step)
        return day

    def last_of(self, first: date, days: int) -> date:
        """The last of so many working days that start on `first`."""
        return self.working_day(first - DAY, days)

    def days_off_around(self, first: date, last: date) -> tuple[date, date]:
        """A holiday with the days off that touch it."""
        return self.working_day(first, -1) + DAY, self.working_day(last, 1) - DAY

    def days_a_week(self) -> int:
        """In a usual week, so the fullest of the next few."""
        starts = (self.today + timedelta(weeks=weeks) for weeks in range(6))
        counts = [len(self.working_days(start, start + 6 * DAY)) for start in starts]
        return max(counts, key=lambda count: (counts.count(count), count))

    def starts_weeks_on_sunday(self) -> bool:
        """Usually off on Saturday, and at work on Sunday and Monday."""
        mondays = [monday_of(self.today, weeks) for weeks in range(1, 5)]
        return sum(self.works(day) and self.works(day - DAY) and not self.works(day - 2 * DAY) for day in mondays) > 1


def each_day(first: date, last: date) -> Iterator[date]:
    return (first + DAY * days for days in range((last - first).days + 1))


def monday_of(day: date, weeks_later: int = 0) -> date:
    return day + timedelta(days=-day.weekday(), weeks=weeks_later)


def clock_plus(clock: time, minutes: float) -> time:
    """Stops at the ends of the day."""
    total = min(max(clock.hour * 60 + clock.minute + round(minutes), 0), 24 * 60 - 1)
    return time(*divmod(total, 60))
