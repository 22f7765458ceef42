"""The chatting person's working days and hours, as the server gives them."""

from datetime import date, datetime, time, timedelta
from typing import Any

from copilot.language.dates import Calendar

KNOWN_BEFORE, KNOWN_AFTER = timedelta(days=400), timedelta(days=550)
Hours = tuple[tuple[time, time], ...]


def query_around(today: date) -> dict[str, str]:
    """The arguments of list_days_off. Outside that range the usual week stands in, and the server still counts."""
    return {"start": f"{today - KNOWN_BEFORE}", "end": f"{today + KNOWN_AFTER}"}


def calendar_from(days_off: dict[str, Any]) -> Calendar:
    weeks = [(date.fromisoformat(each["since"]), each["week"]) for each in days_off["working_hours"]]
    exceptions = {date.fromisoformat(each["day"]): () for each in days_off["days"]} | {
        date.fromisoformat(each["day"]): _hours(each["hours"]) for each in days_off["extra_working_days"]
    }

    def hours_on(day: date) -> Hours:
        week = next((week for since, week in reversed(weeks) if since <= day), weeks[0][1])
        return exceptions[day] if day in exceptions else _hours(week[day.weekday()])

    holidays = {date.fromisoformat(each["day"]): tuple(each["names"]) for each in days_off["days"] if each["names"]}
    return Calendar(datetime.fromisoformat(days_off["now"]).replace(tzinfo=None), hours_on, holidays)


def hours_worked(calendar: Calendar, day: date) -> float:
    """On that day or, if it is a day off, on the next working day."""
    periods = calendar.hours_on(day) or calendar.hours_on(calendar.working_day(day, 1))
    return sum((datetime.combine(day, end) - datetime.combine(day, start)).seconds / 3600 for start, end in periods)


def _hours(periods: list[list[str]]) -> Hours:
    return tuple((time.fromisoformat(start), time.fromisoformat(end)) for start, end in periods)
