"""When one employee works: their schedule on that day, the country's calendar and the company's overrides."""

from collections.abc import Iterator, Sequence
from copy import copy
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache

import holidays
from django.utils.translation import get_language

from leaveapp.models import CalendarDay, Company, Employee, Schedule, ScheduleChange
from leaveapp.shifts import DAY, Shift

Stretch = tuple[datetime, datetime]


def in_hours(length: timedelta) -> Decimal:
    return round(Decimal(int(length.total_seconds())) / 3600, 2)


def each_day(first: date, last: date) -> Iterator[date]:
    return (first + timedelta(days=offset) for offset in range((last - first).days + 1))


@cache
def _country_calendar(country: str, subdivision: str, year: int, chinese: bool) -> holidays.HolidayBase:
    # Filled once and never expanded, so that threads can share it.
    languages = holidays.country_holidays(country).supported_languages
    language = next((code for code in ("zh_TW" if chinese else "", "en_US") if code in languages), None)
    years = [year - 1, year, year + 1]
    return holidays.country_holidays(country, subdivision or None, years, language=language, expand=False)


class CompanyCalendar:
    def __init__(self, company: Company) -> None:
        self._region = company.country, company.subdivision
        self._overrides = {override.day: override for override in CalendarDay.objects.all()}

    def holiday(self, day: date) -> str | None:
        if override := self._overrides.get(day):
            return None if override.is_working else override.name
        name: str | None = self._national(day).get(day)
        return name

    def is_make_up_day(self, day: date) -> bool:
        if override := self._overrides.get(day):
            # On a weekday it only lifts a holiday, and those who never work that day stay off.
            return override.is_working and self._national(day).is_weekend(day)
        return self._national(day).is_weekend(day) and self._national(day).is_working_day(day)

    def _national(self, day: date) -> holidays.HolidayBase:
        return _country_calendar(*self._region, day.year, (get_language() or "").startswith("zh"))


class WorkingTime:
    def __init__(self, employee: Employee) -> None:
        self.company = Company.current()
        self.zone = self.company.zone
        self.calendar = CompanyCalendar(self.company)
        self._changes = list(employee.schedule_changes.select_related("schedule"))

    def of_each(self, colleagues: Sequence[Employee]) -> dict[Employee, "WorkingTime"]:
        """Theirs, on the same calendar, in one query."""
        changes = list(ScheduleChange.objects.filter(employee__in=colleagues).select_related("schedule"))
        found = {colleague: copy(self) for colleague in colleagues}
        for colleague, work in found.items():
            work._changes = [change for change in changes if change.employee_id == colleague.id]
        return found

    def schedule(self, day: date) -> Schedule:
        earlier = [change.schedule for change in self._changes if change.since <= day]
        return earlier[-1] if earlier else self.company.schedule

    def day_hours(self, day: date) -> Decimal:
        """What "a day" of leave means for this employee."""
        return sum((in_hours(end - start) for start, end in self.schedule(day).full_day), Decimal(0))

    def full_day(self, day: date) -> list[Stretch]:
        return self._on(day, self.schedule(day).full_day)

    def stretches(self, day: date) -> list[Stretch]:
        if self.calendar.holiday(day):
            return []
        if shifts := self.schedule(day).week[day.weekday()]:
            return self._on(day, shifts)
        return self.full_day(day) if self.calendar.is_make_up_day(day) else []

    def between(self, start: datetime, end: datetime) -> Iterator[tuple[date, Stretch]]:
        """The working time within two moments, each piece with the day on which its shift began."""
        for day in each_day(start.astimezone(self.zone).date() - DAY, end.astimezone(self.zone).date()):
            for begins, ends in self.stretches(day):
                if max(begins, start) < min(ends, end):
                    yield day, (max(begins, start), min(ends, end))

    def midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone)

    def _on(self, day: date, shifts: tuple[Shift, ...]) -> list[Stretch]:
        return [(self.midnight(day) + start, self.midnight(day) + end) for start, end in shifts]
