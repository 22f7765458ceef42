"""`follow_ups` puts the step that asked in its place, so its own handler runs only if that question is gone."""

from copilot.language.parsing import ParsedMessage
from copilot.planner import arguments
from copilot.planner.verb import Argument, Verb
from copilot.planner.verbs.other import other


def _arguments(parsed: ParsedMessage) -> list[Argument]:
    may_hint = "type" in parsed.situation.asked and not parsed.types
    return arguments.reason_and_type(parsed) if may_hint else []


VERB = Verb(
    "answer",
    "the message answers the question that you asked",
    [
        ("(asked) 早上，用事假", "answer()"),
        ("(asked) the March one", "answer()"),
        ("(asked) it's for the dentist", 'answer(reason="the dentist", type=doctor)'),
    ],
    other,
    _arguments,
    is_offered=lambda parsed: bool(parsed.situation.asked),
    stands_alone=True,
    reading="beside",
)
