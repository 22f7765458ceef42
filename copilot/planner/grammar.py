"""The only things that the model can write for this message. An action that lacks its values is not offered."""

import json

from copilot.agent.noticing import Noticed
from copilot.planner import forms
from copilot.planner.forms import Argument, quoted

MOST_ACTIONS = 3
MOST_BOOKINGS = 6
# Beyond this, a grammar of every substring is slow to build.
QUOTABLE_CHARACTERS = 600
# A booking's own card submits it, names the cover and tells the team, so none of those can follow it.
AFTER_A_BOOKING = ("cancel", "balance", "away", "inbox", "policy")


def grammar_for(noticed: Noticed, question_is_open: bool) -> str:
    actions = {verb: _action(verb, arguments) for verb, arguments in forms.of_other_actions(noticed).items()}
    starts = ['"chat()"', f'action ("\\n" action){{0,{MOST_ACTIONS - 1}}}']
    if question_is_open:
        starts.append('"answer()"')
    # A leave's id with no date is about that leave.
    if noticed.whens or not noticed.leave_ids:
        starts += ['bookings ("\\n" later_action)?', 'later_action "\\n" bookings']
    # Of two leaves in a message, the first may be one to cancel.
    if pairs := _paired_bookings(noticed)[1:]:
        starts.append(' "\\n" '.join([actions["cancel"], *pairs]))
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


def _booking(noticed: Noticed, whens: list[str], kinds: list[str]) -> str:
    return _action("book", forms.of_a_booking(noticed, whens, kinds))


def _paired_bookings(noticed: Noticed) -> list[str]:
    """Where each time has a type of its own, they pair off in order and none can be dropped."""
    whens, kinds, _names = forms.words_in(noticed)
    if len(whens[:MOST_BOOKINGS]) != len(kinds) or len({mention.code for mention in noticed.types}) < 2:
        return []
    return [_booking(noticed, [when], [kind]) for when, kind in zip(whens, kinds, strict=False)]


def _bookings(noticed: Noticed) -> str:
    if pairs := _paired_bookings(noticed):
        return ' "\\n" '.join(pairs)
    whens, kinds, _names = forms.words_in(noticed)
    each = [_booking(noticed, [when], kinds) for when in whens[:MOST_BOOKINGS]] or [_booking(noticed, [], kinds)]
    # Any of the times, in order, and each at most once.
    return " | ".join(
        first + "".join(f' ("\\n" {later})?' for later in each[at + 1 :]) for at, first in enumerate(each)
    )


def _action(verb: str, arguments: list[Argument]) -> str:
    written = [_argument(each, f"{', ' if at else ''}{each.name}=") for at, each in enumerate(arguments)]
    return " ".join([f'"{verb}("', *written, '")"'])


def _argument(argument: Argument, lead: str) -> str:
    if argument.is_free_text:
        rule = f"{quoted(lead)} ({' | '.join(['quote', *map(quoted, argument.bare)])})"
    else:
        rule = " | ".join(quoted(lead + choice) for choice in argument.choices)
    return f"({rule}){'?' if argument.is_optional else ''}"
