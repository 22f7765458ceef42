"""What the chat asks when a value is unclear. A choice's button sends its label as the next message."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel

from approvals import wording
from copilot.agent.noticing import Noticed, Person, words_of
from copilot.dates import When

MOST_CHOICES = 12
ORDINALS = [r"第[一1]|前者|\b(first|1st|former)\b", r"第[二2]|後者|\b(second|2nd|latter)\b", r"第[三3]|\b(third|3rd)\b"]


class Question(BaseModel):
    question: str
    choices: list[str] = []


def picked(choices: list[str], message: str) -> str:
    """The choice that a message points to, by its place or by words that only it has."""
    if message in choices:
        return message
    for choice, ordinal in zip(choices, ORDINALS, strict=False):
        if re.search(ordinal, message, re.IGNORECASE):
            return choice
    shared = [len(words_of(choice) & words_of(message)) for choice in choices]
    return choices[shared.index(max(shared))] if any(shared) and shared.count(max(shared)) == 1 else ""


def which_type(noticed: Noticed) -> Question:
    return Question(question=_("Which type of leave?"), choices=list(noticed.type_names.values())[:MOST_CHOICES])


def which_half() -> Question:
    return Question(question=_("Which half of the day: morning or afternoon?"), choices=[_("Morning"), _("Afternoon")])


def which_day() -> Question:
    return Question(question=_("Which day or days?"), choices=[_("Today"), _("Tomorrow")])


def which_time() -> Question:
    return Question(question=_("From what time? For example, 14:00."))


def is_it_this_day(first: date, last: date) -> Question:
    label = f"{first}" if first == last else f"{first} ~ {last}"
    days = wording.day(first) if first == last else f"{wording.day(first)} – {wording.day(last)}"
    return Question(question=_("Do you mean %(days)s? If not, type the date.") % {"days": days}, choices=[label])


def about_problem(when: When) -> Question:
    problems = {
        "no_such_date": _("“%(words)s” is not a date on the calendar. Which day do you mean?"),
        "end_before_start": _("In “%(words)s” the end is before the start. Which days do you mean?"),
        "weekday_mismatch": _("In “%(words)s” the weekday and the date do not agree. Which day do you mean?"),
    }
    text = problems.get(when.problem or "") or _("“%(words)s” can be read in two ways. Write it as year-month-day.")
    return Question(question=text % {"words": when.text})


def which_person(people: Sequence[Person]) -> Question:
    if not people:
        return Question(question=_("Who do you mean? Give their name or employee id."))
    labels = [f"{person.name} · {person.department} · {person.employee_id}" for person in people[:MOST_CHOICES]]
    return Question(question=_("Which %(name)s do you mean?") % {"name": people[0].called}, choices=labels)


def which_leave(leaves: Sequence[dict[str, Any]]) -> Question:
    labels = [
        " · ".join([each["leave_id"], each["employee_name"], each["leave_type_name"], wording.day(first_day(each))])
        for each in leaves[:MOST_CHOICES]
    ]
    return Question(question=_("Which leave do you mean?"), choices=labels)


def first_day(leave: dict[str, Any]) -> date:
    return datetime.fromisoformat(leave["start"]).date()


def last_day(leave: dict[str, Any]) -> date:
    return datetime.fromisoformat(leave["end"]).date()
