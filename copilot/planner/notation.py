"""The two ways to write a plan: lines where a host takes a grammar, and JSON where it takes a schema."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from copilot.planner.verb import NOT_SAID, Argument

_ARGUMENT = re.compile(r'(\w+)=("(?:[^"\\\x00-\x1f]|\\["\\nt])*"|[\w?-]+)')
_LINE = re.compile(rf"(\w+)\(((?:{_ARGUMENT.pattern}(?:, {_ARGUMENT.pattern})*)?)\)")


class InvalidPlan(Exception):
    """The text is no plan, or a verb or value in it is not on offer for this message."""


@dataclass(frozen=True)
class VerbCall:
    """One line of a plan, in the message's own words."""

    verb: str
    values: Mapping[str, str] = field(default_factory=dict)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def from_lines(text: str) -> list[VerbCall]:
    """Half a line must not pass for an action with its defaults."""
    actions = []
    for line in dict.fromkeys(text.strip().split("\n")):
        if not (match := _LINE.fullmatch(line.strip())):
            raise InvalidPlan("a line that is no action")
        values = {name: json.loads(each) if each[0] == '"' else each for name, each in _ARGUMENT.findall(match[2])}
        actions.append(VerbCall(match[1], values))
    return actions


def as_lines(actions: Iterable[VerbCall], arguments_of: Mapping[str, list[Argument]]) -> str:
    lines = []
    for action in actions:
        codes = {each.name: [*each.codes, NOT_SAID] for each in arguments_of[action.verb]}
        values = (f"{name}={each if each in codes[name] else quoted(each)}" for name, each in action.values.items())
        lines.append(f"{action.verb}({', '.join(values)})")
    return "\n".join(lines)


def from_json(text: str) -> list[VerbCall]:
    try:
        written = [{name: value for name, value in each.items() if value} for each in json.loads(text)["plan"]]
        actions = [VerbCall(each.pop("do"), each) for each in written]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InvalidPlan("JSON that is no plan") from None
    if not all(isinstance(each, str) for action in actions for each in (action.verb, *action.values.values())):
        raise InvalidPlan("a value that is no text")
    return actions


def as_json(actions: Iterable[VerbCall]) -> str:
    return json.dumps({"plan": [{"do": action.verb, **action.values} for action in actions]}, ensure_ascii=False)
