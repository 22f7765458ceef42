"""What the agent would find in a message in the demo company, with no database or server."""

from datetime import date

from copilot.agent.noticing import Noticed, notice
from leaveapp import demo
from leaveapp.mcp import mentions
from leaveapp.models.people import split_names
from leaveapp.presets import taiwan

_PEOPLE = {row[0]: (row[0], row[2], row[3], row[5]) for row in demo.PEOPLE}
_IDS = {row[1]: row[0] for row in demo.PEOPLE}
_TYPES = [
    {"leave_type": code, "name": english, "name_en": english, "name_zh": chinese}
    | {"also_called": split_names(others), "counts_calendar_days": False}
    for code, (english, chinese, others) in taiwan.NAMES.items()
]


def notice_in_the_demo(message: str, today: date, username: str) -> Noticed:
    called = mentions.find(message, _PEOPLE.values())
    people = [{"employee_id": each, "name": _PEOPLE[each][1], "called": called[each]} for each in sorted(called)]
    return notice(message, today, None, _IDS[username], _TYPES, people)
