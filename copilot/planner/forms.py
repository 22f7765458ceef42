"""The arguments that each action takes for one message, and how a line of them is written and parsed."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from copilot.agent.noticing import Noticed

_ARGUMENT = re.compile(r'(\w+)=("(?:[^"\\\x00-\x1f]|\\["\\nt])*"|[\w?]+)')


class NoSuchForm(Exception):
    """The action or one of its values is not on offer for this message."""


@dataclass(frozen=True)
class Argument:
    name: str
    words: Sequence[str] = ()
    bare: Sequence[str] = ()
    is_optional: bool = False
    is_free_text: bool = False

    @property
    def choices(self) -> list[str]:
        return [*map(quoted, dict.fromkeys(self.words)), *self.bare]


REASON = Argument("reason", is_optional=True, is_free_text=True)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def parse(line: str) -> tuple[str, dict[str, str]]:
    verb, _bracket, rest = line.partition("(")
    return verb, {name: json.loads(value) if value[0] == '"' else value for name, value in _ARGUMENT.findall(rest)}


def parse_strictly(line: str) -> tuple[str, dict[str, str]]:
    """For what no grammar has held. Half a line must not pass for an action with its defaults."""
    if not re.fullmatch(rf"(chat|answer|inbox|policy)\(\)|\w+\({_ARGUMENT.pattern}(, {_ARGUMENT.pattern})*\)", line):
        raise NoSuchForm(line)
    return parse(line)


def write(verb: str, values: Mapping[str, str], noticed: Noticed) -> str:
    """A value that is not on offer is left out, or written as not said. Raises NoSuchForm where that would guess."""
    whens, kinds, _names = words_in(noticed)
    forms = {"chat": [], "answer": [], "book": of_a_booking(noticed, whens, kinds), **of_other_actions(noticed)}
    if verb not in forms:
        raise NoSuchForm(verb)
    written = [(each.name, _written(each, values.get(each.name, ""), noticed)) for each in forms[verb]]
    return f"{verb}({', '.join(f'{name}={value}' for name, value in written if value)})"


def _written(argument: Argument, value: str, noticed: Noticed) -> str:
    if value in argument.bare:
        return value
    if value in argument.words or (argument.is_free_text and value and value in noticed.message):
        return quoted(value)
    if argument.is_optional:
        return ""
    if len(argument.choices) == 1 or "?" in argument.bare:
        return argument.choices[-1]
    if argument.name == "who":
        # Someone who was named but not found must not become the user.
        return argument.bare[-1 if value and value != "all" else 0]
    raise NoSuchForm(argument.name)


def words_in(noticed: Noticed) -> tuple[list[str], list[str], list[str]]:
    whens = list(dict.fromkeys(when.text for when in noticed.whens if not when.rejected))
    return whens, [mention.words for mention in noticed.types], [person.called for person in noticed.people]


def of_a_booking(noticed: Noticed, whens: list[str], kinds: list[str]) -> list[Argument]:
    names = words_in(noticed)[2]
    return [
        Argument("who", names, ["me", "other"]),
        Argument("when", whens, [] if whens else ["?"]),
        Argument("type", kinds, [] if kinds else ["?"]),
        *([Argument("cover", names, is_optional=True)] if noticed.names_a_cover else []),
        *([Argument("announce", bare=["yes"], is_optional=True)] if noticed.names_the_team else []),
        REASON,
    ]


def of_other_actions(noticed: Noticed) -> dict[str, list[Argument]]:
    whens, kinds, names = words_in(noticed)
    who = Argument("who", names, ["me", "other"])
    # Where there is nothing to choose, code supplies the value and the model spends no time on it.
    which = [
        who,
        *([Argument("id", noticed.leave_ids)] if len(noticed.leave_ids) > 1 else []),
        *([Argument("when", whens, ["?"])] if len(whens) > 1 else []),
        *([Argument("type", kinds, ["?"])] if len({mention.code for mention in noticed.types}) > 1 else []),
    ]
    actions = dict.fromkeys(("submit", "approve", "cancel", "return_early", "announce", "status"), which) | {
        "reject": [*which, REASON],
        "comment": [*which, Argument("text", bare=["?"], is_free_text=True)],
        "handover": [*which, Argument("to", names, ["?"]), Argument("text", is_optional=True, is_free_text=True)],
        "balance": [who],
        "away": [Argument("who", names, ["all"])],
        "list": [Argument("who", names, ["me", "all", "other"])],
        "inbox": [],
        "policy": [],
        "people": [who],
    }
    # All that a draft has to change is its time, type and reason. Its status is not among them.
    if whens or kinds or not (noticed.statuses or re.search("status|狀態", noticed.message, re.IGNORECASE)):
        actions["change"] = [
            Argument("when", whens, ["?"] if not whens or kinds else []),
            Argument("type", kinds, ["?"] if whens or not kinds else []),
            REASON,
        ]
    return actions
