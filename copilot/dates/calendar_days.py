"""Puts what was said on the calendar: which Friday, which 18th, which year."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from copilot.dates.links import Link
from copilot.dates.mentions import FRIDAY, LAST_DAY, Day, monday_of
from copilot.dates.when import Problem

MONTHS_BACK = 4
MONTHS_BACK_IN_THE_PAST_TENSE = 11
# An end before its start means the next month or year only when the range stays plausible: "28 to 3", not "18 to 14".
DAYS_BACK_THAT_MEAN_NEXT_MONTH = 15
MOST_MONTHS_OVER_NEW_YEAR = 8


@dataclass(frozen=True)
class Located:
    said: Day
    first: date | None = None
    last: date | None = None
    problem: Problem | None = None


@dataclass(frozen=True)
class Context:
    today: date
    anchor: date | None = None
    previous: Located | None = None
    link: Link | None = None
    past: bool = False  # "since Monday", "I was ill on the 3rd"

    @property
    def previous_day(self) -> date | None:
        return self.previous.first if self.previous else None


def locate(day: Day, context: Context) -> Located:
    if day.problem:
        return Located(day, problem=day.problem)
    try:
        first = _first_day(day, context)
    except ValueError:
        return Located(day, problem="no_such_date")
    if first is None:
        return Located(day, problem="ambiguous")
    mismatch = day.weekday not in (None, first.weekday())
    first += day.shift or relativedelta()
    if day.whole_week or (day.is_period and day.week):
        first = monday_of(first)
        last = first + timedelta(days=6)
    elif day.is_period:
        last = first + relativedelta(months=1 if day.month else 12, days=-1)
    else:
        last = first + timedelta(days=day.extra_days)
    return Located(day, first, last, "weekday_mismatch" if mismatch else None)


def _first_day(day: Day, context: Context) -> date | None:
    if day.from_previous:
        base = (context.previous.last if context.previous else None) or context.anchor
        return base if base is None or day.weekday is None else monday_of(base) + timedelta(days=day.weekday)
    if day.month is not None:
        return _on(day.year or _year(day.month, day.day or 1, context), day.month, 1 if day.day is None else day.day)
    if day.day is not None:
        month = _month(day.day, Context(day.week - timedelta(days=7)) if day.week else context)
        return _on(month.year, month.month, day.day)
    if day.week:
        return day.week + timedelta(days=day.weekday or 0)
    return date(day.year, 1, 1) if day.year else _weekday(day.weekday or 0, context)


def _on(year: int, month: int, day: int) -> date:
    return date(year, month, monthrange(year, month)[1] if day == LAST_DAY else day)


def _year(month: int, day: int, context: Context) -> int:
    day = 31 if day == LAST_DAY else day
    previous = context.previous_day
    if previous and context.link == "range":
        return previous.year + (month < previous.month and month + 12 - previous.month <= MOST_MONTHS_OVER_NEW_YEAR)
    for nearby in (previous, context.anchor):
        if nearby:
            months_on = (month - nearby.month + 1) % 12 - 1
            if months_on <= 2:
                return (nearby + relativedelta(months=months_on)).year
    earliest = context.today - relativedelta(months=MONTHS_BACK_IN_THE_PAST_TENSE if context.past else MONTHS_BACK)
    return earliest.year + ((month, day) < (earliest.month, earliest.day))


def _month(day: int, context: Context) -> date:
    """Any day of the month that a bare "the 18th" is in."""
    day = 31 if day == LAST_DAY else day
    today, previous = context.today, context.previous_day
    if context.previous and context.previous.said.from_today and context.link not in ("range", "list"):
        previous = None
    if nearby := previous or context.anchor:
        over_a_month_end = nearby.day - day > DAYS_BACK_THAT_MEAN_NEXT_MONTH
        gone = nearby >= today > nearby + relativedelta(day=day) and context.link != "range"
        return nearby + relativedelta(months=int(over_a_month_end or gone))
    return today + relativedelta(months=-(day > today.day) if context.past else int(day < today.day))


def _weekday(weekday: int, context: Context) -> date:
    if context.previous and (inherited := _weekday_near(weekday, context.previous, context.link, context.today)):
        return inherited
    if context.anchor:
        return monday_of(context.anchor) + timedelta(days=weekday)
    return context.today + relativedelta(days=-6 if context.past else 0, weekday=weekday)


def _weekday_near(weekday: int, previous: Located, link: Link | None, today: date) -> date | None:
    """The weekday as a day named earlier in the message places it, if that day has a say."""
    if previous.first is None:
        return None
    said, day = previous.said, previous.first
    following, same_week = day + relativedelta(weekday=weekday), monday_of(day) + timedelta(days=weekday)
    gone = same_week < today <= day
    if link == "range":
        return following
    if link in ("list", "choice"):
        over_a_weekend = day.weekday() - weekday >= 3 and day.weekday() >= FRIDAY - 1
        return following if over_a_weekend or gone else same_week
    if said.from_today or gone:
        return None
    if link == "change":
        return None if said.is_bare_weekday else same_week
    if said.week or said.whole_week:
        return same_week if same_week >= min(day, today) else None
    return same_week if same_week >= max(day, today) and not said.is_period else None
