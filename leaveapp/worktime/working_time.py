"""When one employee works: their schedule on that day, the country's calendar and the company's overrides."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache

import holidays
from django.utils.translation import get_language

from leaveapp.models import CalendarDay, Company, Employee, Schedule, ScheduleChange
from leaveapp.models.shifts import DAY, Shift

Stretch = tuple[datetime, datetime]


def in_hours(length: timedelta) -> Decimal:
    return round(Decimal(int(length.total_seconds())) / 3600, 2)


def each_day(first: date, last: date) -> Iterator[date]:
    return (first + timedelta(days=offset) for offset in range((last - first).days + 1))


@dataclass(frozen=True)
class _NationalYear:
    """Plain values, which threads can share and which are far quicker to ask than the holidays package."""

    english: dict[date, list[str]]
    chinese: dict[date, list[str]]
    weekend: frozenset[date]
    make_up_days: frozenset[date]


@cache
def _national_year(country: str, subdivision: str, year: int) -> _NationalYear:
    languages = holidays.country_holidays(country).supported_languages
    # A holiday may be observed in the year before or after its own.
    years = [year - 1, year, year + 1]

    def named_in(*wanted: str) -> holidays.HolidayBase:
        language = next((code for code in wanted if code in languages), None)
        return holidays.country_holidays(country, subdivision or None, years, language=language, expand=False)

    english, chinese = named_in("en_US"), named_in("zh_TW", "en_US")
    weekend = frozenset(filter(english.is_weekend, each_day(date(year, 1, 1), date(year, 12, 31))))
    return _NationalYear(
        english={day: english.get_list(day) for day in english},
        chinese={day: chinese.get_list(day) for day in chinese},
        weekend=weekend,
        make_up_days=frozenset(filter(english.is_working_day, weekend)),
    )


class CompanyCalendar:
    def __init__(self, company: Company) -> None:
        self._region = company.country, company.subdivision
        self._overrides = {override.day: override for override in CalendarDay.objects.all()}

    def holiday(self, day: date) -> str | None:
        if override := self._overrides.get(day):
            return None if override.is_working else override.name
        national = self._national(day)
        if day not in national.english:
            return None
        return "; ".join((national.chinese if (get_language() or "").startswith("zh") else national.english)[day])

    def holiday_names(self, day: date) -> list[str]:
        """All that a holiday is called: in English, in Chinese and by HR."""
        override, national = self._overrides.get(day), self._national(day)
        if override and override.is_working:
            return []
        names = [*national.english.get(day, []), *national.chinese.get(day, []), *([override.name] if override else [])]
        return list(dict.fromkeys(names))

    def is_make_up_day(self, day: date) -> bool:
        if override := self._overrides.get(day):
            # On a weekday it only lifts a holiday, and those who never work that day stay off.
            return override.is_working and day in self._national(day).weekend
        return day in self._national(day).make_up_days

    def _national(self, day: date) -> _NationalYear:
        return _national_year(*self._region, day.year)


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

    def schedules(self, first: date, last: date) -> dict[date, Schedule]:
        """Those in force between two days, each by the first of these days on which it is."""
        later = {change.since: change.schedule for change in self._changes if first < change.since <= last}
        return {first: self.schedule(first)} | later

    def schedule(self, day: date) -> Schedule:
        earlier = [change.schedule for change in self._changes if change.since <= day]
        return earlier[-1] if earlier else self.company.schedule

    def day_hours(self, day: date) -> Decimal:
        """What "a day" of leave means for this employee."""
        return sum((in_hours(end - start) for start, end in self.schedule(day).full_day), Decimal(0))

    def full_day(self, day: date) -> list[Stretch]:
        return self._on(day, self.schedule(day).full_day)

    def shifts(self, day: date) -> tuple[Shift, ...]:
        if self.calendar.holiday(day):
            return ()
        schedule = self.schedule(day)
        return schedule.week[day.weekday()] or (schedule.full_day if self.calendar.is_make_up_day(day) else ())

    def stretches(self, day: date) -> list[Stretch]:
        return self._on(day, self.shifts(day))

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
