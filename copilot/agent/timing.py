"""From a stretch of time in a message to the arguments of a leave."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from copilot.agent import questions
from copilot.agent.questions import Question
from copilot.dates import When

USUAL_DAY_HOURS = 8


def arguments_for(when: When) -> dict[str, Any]:
    """The server counts the hours, so an amount is passed on only where it gives the end."""
    arguments: dict[str, Any] = {}
    first, last = when.first, when.last or when.first
    if first and last:
        arguments["start"] = f"{first}T{when.from_time:%H:%M}" if when.from_time else f"{first}"
        if when.until_time or last != first:
            arguments["end"] = f"{last}T{when.until_time:%H:%M}" if when.until_time else f"{last}"
    if (
        when.part in ("morning", "afternoon")
        and not when.from_time
        and not (when.until_time and when.part == "morning")
    ):
        arguments["part"] = when.part
    if when.end_part and not when.until_time:
        arguments["end_part"] = when.end_part
    if "end" not in arguments:
        if when.hours and "part" not in arguments:
            arguments["hours"] = when.hours
        elif when.days and (when.days > 1 or "part" not in arguments):
            arguments["days"] = when.days
    return arguments


def contradicts(when: When, arguments: dict[str, Any]) -> bool:
    """Whether these arguments, which start within `when`, cannot mean it. The same time in another form is fine."""
    start = datetime.fromisoformat(arguments["start"])
    end = datetime.fromisoformat(arguments["end"]) if "end" in arguments else None
    begins = start.time() if "T" in arguments["start"] else None
    ends = end.time() if end and "T" in arguments["end"] else None
    if when.from_time or when.until_time:
        return any(
            said and given and said != given for said, given in ((when.from_time, begins), (when.until_time, ends))
        )
    if when.first != when.last and not when.period:
        has_length = "days" in arguments or "hours" in arguments
        return start.date() != when.first or not (has_length or (end and end.date() == when.last))
    if when.part in ("morning", "afternoon"):
        return begins is not None and (begins.hour < 12) != (when.part == "morning")
    hours = arguments.get("hours")
    if begins and ends and end and end.date() == start.date():
        hours = ends.hour - begins.hour
    return not (when.hours or when.days) and isinstance(hours, int | float) and 1 <= hours <= USUAL_DAY_HOURS / 2


def in_calendar_days(when: When) -> When:
    """A week is read as five working days, but is seven for a type that counts every day."""
    in_weeks = when.days and re.search("week|週|周|星期|禮拜", when.text, re.IGNORECASE) and not when.days % 5
    return replace(when, days=when.days / 5 * 7) if in_weeks and when.days else when


def what_is_missing(when: When | None) -> list[Question]:
    if when is None:
        return [questions.which_day()]
    if when.problem:
        return [questions.about_problem(when)]
    missing = [] if _names_its_days(when) else [questions.which_day()]
    if when.from_time or when.until_time:
        return missing
    if when.part == "half":
        return [*missing, questions.which_half()]
    if when.hours == USUAL_DAY_HOURS / 2:
        return missing if when.part else [*missing, questions.which_half()]
    if when.hours and when.hours < USUAL_DAY_HOURS:
        return [*missing, questions.which_time()]
    return missing


def _names_its_days(when: When) -> bool:
    if when.first is None or when.last is None or (when.bound == "before" and not when.until_time):
        return False
    # "Next week" is the whole week. "A day next week" and "in March" leave the days open.
    is_whole_week = when.last - when.first < timedelta(days=7) and when.days in (None, 5)
    return not when.period or (is_whole_week and not when.hours and when.part in (None, "whole"))


def corrected(old: When | None, new: When | None) -> When | None:
    """What a later message leaves unsaid stays as it was."""
    if old is None or new is None or old.problem or new.problem:
        return new or old
    if new.first is None:
        last = old.first if (new.days or new.hours) and not old.period else old.last
        new = replace(new, first=old.first, last=last, period=old.period)
    elif new.last != new.first:
        return new
    if new.part or new.days:
        return new
    if new.hours:
        return replace(new, from_time=new.from_time or old.from_time, part=old.part if old.part != "half" else None)
    if new.from_time or new.until_time:
        kept_start = None if new.from_time else old.from_time
        return replace(new, hours=None if new.until_time else old.hours, from_time=new.from_time or kept_start)
    if old.first != old.last and not old.period:
        return new
    return replace(
        new, part=old.part, from_time=old.from_time, until_time=old.until_time, hours=old.hours, days=old.days
    )


def of_leave(leave: dict[str, Any]) -> When:
    start, end = datetime.fromisoformat(leave["start"]), datetime.fromisoformat(leave["end"])
    when = When("", 0, start.date(), end.date())
    is_part_of_a_day = start.date() == end.date() and leave["hours"] < leave["day_hours"]
    return replace(when, from_time=start.time(), until_time=end.time()) if is_part_of_a_day else when
