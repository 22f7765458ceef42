"""What the date tests share. Today is Wednesday 2026-12-09 in Taiwan, and a date with no year is in 2026."""

from datetime import date, datetime, time

import holidays
import pytest

from copilot.language.dates import Calendar, Days, When

TODAY = date(2026, 12, 9)
OFFICE_HOURS = ((time(9), time(13)), (time(14), time(18)))


def calendar_of(now=datetime(2026, 12, 9, 10), country="TW", weekdays=range(5), hours=OFFICE_HOURS, own=None):
    languages = ("en_US", "zh_TW") if country == "TW" else ("en_US",)
    years = range(now.year - 1, now.year + 3)
    lists = [holidays.country_holidays(country, years=years, language=language) for language in languages]
    names = {day: tuple(name for each in lists for name in each.get_list(day)) for day in lists[0]} | (own or {})
    return Calendar(now, lambda day: hours if day.weekday() in weekdays and day not in names else (), names)


def describe(when: When) -> str:
    """Every field but the words and their position, with nothing said for a field that is unset."""
    return " ".join(filter(None, (facts(when), when.problem, when.rejected and "rejected")))


def facts(when: When) -> str:
    days = [str(day).removeprefix("2026-") for day in dict.fromkeys((when.first, when.last)) if day]
    times = [f"{moment:%H:%M}" if moment else "" for moment in (when.from_time, when.until_time)]
    said = (
        "..".join(days),
        when.part,
        when.end_part and "ends-noon",
        any(times) and ">".join(times),
        when.hours is not None and f"{when.hours:g}h",
        when.days is not None and f"{when.days:g}d",
        when.weeks is not None and f"{when.weeks:g}w",
        when.bound,
        when.period and "period",
    )
    return " ".join(filter(None, said))


def describe_days(days: Days) -> str:
    """Its stretches, or only the problem where there is one."""
    body = days.problem or " + ".join(map(facts, days.stretches))
    return " ".join(filter(None, (days.relation, body, days.rejected and "rejected")))


def table(rows: str, names=("message", "expected")) -> pytest.MarkDecorator:
    return pytest.mark.parametrize(
        names, [[cell.strip() for cell in row.split("=>")] for row in rows.strip().splitlines()]
    )
