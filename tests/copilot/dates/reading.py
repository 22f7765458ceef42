"""Puts a reading into the short form that the tables use. Today is Wednesday 2026-12-09."""

from datetime import time

from copilot.language.dates import Calendar, When, find_days, revise
from tests.copilot.date_tables import calendar_of, describe_days, facts

TAIWAN = calendar_of()
SUNDAY_TO_THURSDAY = calendar_of(
    country="US", weekdays=(6, 0, 1, 2, 3), hours=((time(7, 30), time(12)), (time(12, 30), time(16)))
)


def read(message: str, calendar: Calendar = TAIWAN, about: tuple[When, ...] = (), looking_back: bool = False) -> str:
    """A `;` parts the expressions, and a `+` the stretches of one."""
    return "; ".join(map(describe_days, find_days(message, calendar, about, looking_back))) or "nothing"


def corrected(first: str, then: str, calendar: Calendar = TAIWAN) -> str:
    old = find_days(first, calendar)[0].stretches
    found = find_days(then, calendar, old)
    change = next((days for days in found if not days.rejected), found[0])
    return " + ".join(when.problem or facts(when) for when in revise(old, change, calendar)) or "no day"
