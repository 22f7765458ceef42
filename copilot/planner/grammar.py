"""The only things that the model can write for this message: any action, with values from the message alone."""

import json
from collections.abc import Iterable

from copilot.agent.noticing import Noticed

MOST_ACTIONS = 3
MOST_BOOKINGS = 6
# Beyond this, a grammar of every substring is slow to build.
QUOTABLE_CHARACTERS = 600


def grammar_for(noticed: Noticed, question_is_open: bool) -> str:
    whens = [when.text for when in noticed.whens if not when.rejected]
    kinds = [mention.words for mention in noticed.types]
    several_kinds = len({mention.code for mention in noticed.types}) > 1
    names = [person.called for person in noticed.people]

    who = _argument("who", names, "me", "other", first=True)
    # Where there is nothing to choose, code supplies the value and the model spends no time on it.
    which = (
        (_argument("id", noticed.leave_ids) if len(noticed.leave_ids) > 1 else "")
        + (_argument("when", whens, "?") if len(whens) > 1 else "")
        + (_argument("type", kinds, "?") if several_kinds else "")
    )
    cover = f"({_argument('cover', names)})?" if names else ""
    arguments = {
        "change": _argument("when", whens, "?", first=True) + _argument("type", kinds, "?") + '(", reason=" quote)?',
        "submit": who + which,
        "approve": who + which,
        "reject": f'{who} {which} (", reason=" quote)?',
        "cancel": who + which,
        "return_early": who + which,
        "comment": f'{who} {which} ", text=" (quote | "?")',
        "handover": f'{who} {which} {_argument("to", names, "?")} (", text=" quote)?',
        "announce": who + which,
        "balance": who,
        "away": _argument("who", names, "all", first=True),
        "list": _argument("who", names, "me", "all", "other", first=True),
        "status": who + which,
        "inbox": "",
        "policy": "",
        "people": who,
    }
    booking = (
        f'"book(" {who} {_argument("when", whens, "?" if not whens else None)} {_argument("type", kinds, "?")} '
        f'{cover} (", announce=yes")? (", reason=" quote)? ")"'
    )
    actions = " | ".join(f'"{verb}(" {rest} ")"' for verb, rest in arguments.items())
    alone = ['"chat()"', *(['"answer()"'] if question_is_open else [])]
    more_bookings = min(max(len(whens), 1), MOST_BOOKINGS) - 1
    return "\n".join(
        [
            f'start: {" | ".join(alone)} | bookings more | action more | action "\\n" bookings',
            "bookings: booking" + (f' ("\\n" booking){{0,{more_bookings}}}' if more_bookings else ""),
            f'more: ("\\n" action){{0,{MOST_ACTIONS - 1}}}',
            f"booking: {booking}",
            f"action: {actions}",
            'quote: "\\"" QUOTED "\\""',
            f'QUOTED: /[^"\\\\\\x00-\\x1f]+/ & %regex {json.dumps({"substring_chars": _quotable(noticed.message)})}',
        ]
    )


def _quotable(message: str) -> str:
    # Never empty of usable characters, or the grammar could lead into a dead end.
    return message[-QUOTABLE_CHARACTERS:] + "\n."


def _argument(name: str, quoted: Iterable[str], *bare: str | None, first: bool = False) -> str:
    values = [*(json.dumps(value, ensure_ascii=False) for value in dict.fromkeys(quoted)), *filter(None, bare)]
    lead = f"{name}=" if first else f", {name}="
    return " (" + " | ".join(json.dumps(lead + value, ensure_ascii=False) for value in values) + ") "
