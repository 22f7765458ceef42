"""Which of a message's dates a request can be for. A small model takes the first, or books them all."""

import re

from copilot.language.dates import Days
from copilot.language.parsing import ParsedMessage
from copilot.planner.steps import days_in

# Chinese is often typed with spaces for commas.
_CLAUSE_BREAK = re.compile(
    r"[,;!?，。；！？\n]|\.(?!\d)|\b(?:and|but|so|then|because)\b|所以|但是|因為|然後|(?<=[一-龥])\s+", re.IGNORECASE
)
_ASKS_FOR_LEAVE = re.compile(r"\b(off|take|taking|book|need|want|leave|out)\b|[請休]|想放", re.IGNORECASE)
_NO_LONGER = re.compile(r"\b(was (gonna|going|planning)|wanted to|originally)\b|本來|原本", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"[\W\d_]|\b(also|too|on|the|plus|as well|pls|please)\b|[也跟和還有一起]", re.IGNORECASE)


def candidates(parsed: ParsedMessage) -> list[Days]:
    """Each test keeps the likelier ones, if there are any."""
    found = [days for days in days_in(parsed, "ahead") if not days.rejected]
    dated = [days for days in found if days.stretches[0].first or days.problem]
    if len(dated) < 2:
        return found
    if asked := [days for days in dated if _is_asked_for(days, parsed)]:
        dated = [days for days in dated if is_wanted(days, parsed)]
    elif named := [each.position for each in parsed.types if each.is_outright]:
        nearest = min(dated, key=lambda days: min(abs(days.position - position) for position in named))
        dated = [days for days in dated if days is nearest or is_wanted(days, parsed) or _is_a_day_off(nearest, parsed)]
    dated = [days for days in dated if not any(_is_said_again_in(days, later) for later in dated)]
    clear = [days for days in dated if days in asked or not days.problem] or dated
    return [days for days in clear if not _is_a_day_off(days, parsed)] or clear


def _is_asked_for(days: Days, parsed: ParsedMessage) -> bool:
    start, end = _clause(days, parsed.message)
    if _NO_LONGER.search(parsed.message, start, end):
        return False
    names_a_type = any(start <= each.position < end for each in parsed.types if each.is_outright)
    return names_a_type or bool(_ASKS_FOR_LEAVE.search(parsed.message, start, end))


def is_wanted(days: Days, parsed: ParsedMessage) -> bool:
    return _is_asked_for(days, parsed) or days.relation == "add" or _stands_alone(days, parsed)


def type_beside(days: Days, parsed: ParsedMessage) -> str | None:
    start, end = _clause(days, parsed.message)
    codes = {each.code for each in parsed.types if each.is_outright and start <= each.position < end}
    return codes.pop() if len(codes) == 1 else None


def is_an_aside(days: Days, parsed: ParsedMessage) -> bool:
    """As the morning of "hurt my back this morning, can't come in today"."""
    is_first = all(days.position <= each.position for each in parsed.days)
    return is_first and not is_wanted(days, parsed)


def _is_said_again_in(days: Days, later: Days) -> bool:
    """As in "it's on the 21st, I need that day and the next"."""
    one, other = days.stretches[0], later.stretches[0]
    return later.position > days.position and one.first == one.last == other.first != other.last


def _stands_alone(days: Days, parsed: ParsedMessage) -> bool:
    start, end = _clause(days, parsed.message)
    return not _SAYS_NOTHING.sub("", parsed.message[start:end].replace(days.text, ""))


def _is_a_day_off(days: Days, parsed: ParsedMessage) -> bool:
    return all(when.first == when.last and when.first in parsed.days_off for when in days.stretches)


def _clause(days: Days, message: str) -> tuple[int, int]:
    before = [each.end() for each in _CLAUSE_BREAK.finditer(message, 0, days.position)]
    after = _CLAUSE_BREAK.search(message, days.position + len(days.text))
    return max(before, default=0), after.start() if after else len(message)
