"""What a few words say by themselves, before their neighbours are looked at."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from copilot.dates.spelling import pattern
from copilot.dates.when import Part, Problem

LAST_DAY = -1
FRIDAY, SATURDAY, SUNDAY = 4, 5, 6
WORKING_DAYS_A_WEEK = 5
# "evening" and "small_hours" are no part of a working day: they only tell which 10 o'clock is meant.
TimeOfDay = Part | Literal["evening", "small_hours"]


@dataclass(frozen=True)
class Day:
    """As much of a day or a period as was said. Context fills in the rest."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    week: date | None = None  # its Monday
    weekday: int | None = None
    from_today: bool = False  # "tomorrow", rather than a date that was spelt out
    counted_in_weeks: bool = False  # "in two weeks", which a weekday can narrow
    from_previous: bool = False  # "the day after"
    shift: relativedelta | None = None
    extra_days: int = 0  # a weekend has one
    whole_week: bool = False  # "the week of" this day
    scope_trails: bool = False  # in "14 and 15 March" the month also covers what came before it
    problem: Problem | None = None

    @property
    def is_period(self) -> bool:
        named = self.year or self.month or self.week
        return self.whole_week or (bool(named) and self.day is None and self.weekday is None)

    @property
    def is_bare_weekday(self) -> bool:
        return self.weekday is not None and self.week is None and self.day is None and not self.from_previous


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int = 0
    exact: bool = False  # `hour` is on the 24-hour clock
    ends_leave: bool = False  # "back at 3", rather than "leaving at 3"


@dataclass(frozen=True)
class Mention:
    start: int = 0
    end: int = 0
    day: Day | None = None
    part: TimeOfDay | None = None
    clock: Clock | None = None
    hours: float | None = None
    days: float | None = None
    months: int | None = None
    numbers: tuple[int, ...] = ()  # "18" or "2-4": days, hours or nothing, as the neighbours decide
    doubtful: bool = False  # also an everyday word ("sat", 一點), so it needs a neighbour of its kind
    daily: bool = False  # "mornings"
    day_trails: bool = False  # "4pm tomorrow"
    problem: Problem | None = None

    @property
    def has_time(self) -> bool:
        return self.part is not None or self.clock is not None


UNCLEAR_DAY = Mention(day=Day(problem="ambiguous"))
Reader = Callable[[re.Match[str], date], Mention | None]


@dataclass(frozen=True)
class Rule:
    words: re.Pattern[str]
    read: Reader
    unless_after: re.Pattern[str] | None


class Rules(list[Rule]):
    def on(self, words: str, unless_after: str = "") -> Callable[[Reader], Reader]:
        def register(read: Reader) -> Reader:
            self.append(Rule(pattern(words), read, pattern(rf"(?:{unless_after}) \Z") if unless_after else None))
            return read

        return register

    def always(self, words: str, mention: Mention, unless_after: str = "") -> None:
        self.on(words, unless_after)(lambda match, today: mention)


def monday_of(day: date, weeks_later: int = 0) -> date:
    return day + timedelta(days=-day.weekday(), weeks=weeks_later)


def counted_from(today: date, *, days: int = 0, months: int = 0, extra_days: int = 0) -> Day:
    day = today + relativedelta(days=days, months=months)
    in_weeks = days != 0 and days % 7 == 0
    return Day(day.year, day.month, day.day, from_today=True, counted_in_weeks=in_weeks, extra_days=extra_days)


def month_of(today: date, months_later: int) -> Day:
    day = today + relativedelta(months=months_later)
    return Day(day.year, day.month)


def after_previous(days: int) -> Day:
    return Day(from_previous=True, shift=relativedelta(days=days))


def nth_weekday(weekday: int, nth: int) -> Day:
    """The first (1), second (2) or last (-1) such weekday of a month that is still to be named."""
    if nth < 0:
        return Day(day=LAST_DAY, shift=relativedelta(days=-6, weekday=weekday))
    return Day(day=1, shift=relativedelta(weeks=nth - 1, weekday=weekday))
