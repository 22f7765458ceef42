"""The only things that the model can write for this message. An action that lacks its values is not offered."""

import json
import re
from collections.abc import Iterable

from copilot.agent.noticing import Noticed

MOST_ACTIONS = 3
MOST_BOOKINGS = 6
# Beyond this, a grammar of every substring is slow to build.
QUOTABLE_CHARACTERS = 600
# A booking's own card submits it, names the cover and tells the team, so none of those can follow it.
AFTER_A_BOOKING = ("cancel", "balance", "away", "inbox", "policy")
REASON = '(", reason=" quote)?'


def grammar_for(noticed: Noticed, question_is_open: bool) -> str:
    actions = {verb: f'"{verb}(" {arguments} ")"' for verb, arguments in _actions(noticed).items()}
    starts = ['"chat()"', f'action ("\\n" action){{0,{MOST_ACTIONS - 1}}}']
    if question_is_open:
        starts.append('"answer()"')
    # A leave's id with no date is about that leave.
    if noticed.whens or not noticed.leave_ids:
        starts += ['bookings ("\\n" later_action)?', 'later_action "\\n" bookings']
    # Never empty of usable characters, or the grammar could lead into a dead end.
    quotable = json.dumps({"substring_chars": noticed.message[-QUOTABLE_CHARACTERS:] + "\n."})
    return "\n".join(
        [
            f"start: {' | '.join(starts)}",
            f"bookings: {_bookings(noticed)}",
            f"action: {' | '.join(actions.values())}",
            f"later_action: {' | '.join(actions[verb] for verb in AFTER_A_BOOKING)}",
            'quote: "\\"" QUOTED "\\""',
            f'QUOTED: /[^"\\\\\\x00-\\x1f]+/ & %regex {quotable}',
        ]
    )


def _values(noticed: Noticed) -> tuple[list[str], list[str], list[str]]:
    whens = list(dict.fromkeys(when.text for when in noticed.whens if not when.rejected))
    return whens, [mention.words for mention in noticed.types], [person.called for person in noticed.people]


def _actions(noticed: Noticed) -> dict[str, str]:
    whens, kinds, names = _values(noticed)
    who = _argument("who", names, "me", "other", first=True)
    # Where there is nothing to choose, code supplies the value and the model spends no time on it.
    which = (
        who
        + (_argument("id", noticed.leave_ids) if len(noticed.leave_ids) > 1 else "")
        + (_argument("when", whens, "?") if len(whens) > 1 else "")
        + (_argument("type", kinds, "?") if len({mention.code for mention in noticed.types}) > 1 else "")
    )
    actions = dict.fromkeys(("submit", "approve", "cancel", "return_early", "announce", "status"), which) | {
        "reject": f"{which} {REASON}",
        "comment": f'{which} ", text=" (quote | "?")',
        "handover": f'{which} {_argument("to", names, "?")} (", text=" quote)?',
        "balance": who,
        "away": _argument("who", names, "all", first=True),
        "list": _argument("who", names, "me", "all", "other", first=True),
        "inbox": "",
        "policy": "",
        "people": who,
    }
    # All that a draft has to change is its time, type and reason. Its status is not among them.
    if whens or kinds or not (noticed.statuses or re.search("status|狀態", noticed.message, re.IGNORECASE)):
        new_when = _argument("when", whens, "?" if not whens or kinds else None, first=True)
        actions["change"] = new_when + _argument("type", kinds, "?" if whens or not kinds else None) + REASON
    return actions


def _bookings(noticed: Noticed) -> str:
    whens, kinds, names = _values(noticed)
    whens = whens[:MOST_BOOKINGS]

    def booking(these_whens: list[str], these_kinds: list[str]) -> str:
        return " ".join(
            [
                '"book("',
                _argument("who", names, "me", "other", first=True),
                _argument("when", these_whens, None if these_whens else "?"),
                _argument("type", these_kinds, None if these_kinds else "?"),
                f"({_argument('cover', names)})?" if noticed.names_a_cover else "",
                '(", announce=yes")?' if noticed.names_the_team else "",
                REASON,
                '")"',
            ]
        )

    # Each time has a type of its own, so they pair off in order and none can be dropped.
    if len(whens) == len(kinds) and len({mention.code for mention in noticed.types}) > 1:
        return ' "\\n" '.join(booking([when], [kind]) for when, kind in zip(whens, kinds, strict=True))
    each = [booking([when], kinds) for when in whens] or [booking([], kinds)]
    # Any of the times, in order, and each at most once.
    return " | ".join(
        first + "".join(f' ("\\n" {later})?' for later in each[at + 1 :]) for at, first in enumerate(each)
    )


def _argument(name: str, quoted: Iterable[str], *bare: str | None, first: bool = False) -> str:
    values = [*(json.dumps(value, ensure_ascii=False) for value in dict.fromkeys(quoted)), *filter(None, bare)]
    lead = f"{name}=" if first else f", {name}="
    return " (" + " | ".join(json.dumps(lead + value, ensure_ascii=False) for value in values) + ") "
