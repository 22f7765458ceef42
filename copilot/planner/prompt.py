"""An untuned model's prompt. All but the last message is the same for everyone, so it is read once and cached."""

from functools import cache
from zlib import crc32

from copilot.backends.local.messages import Message
from copilot.language.parsing import ParsedMessage
from copilot.planner import notation
from copilot.planner.verbs import all_verbs

INTRODUCTION = "You turn an employee's message to the leave (請假) assistant into actions. Write only the actions."
RULES = "Copy dates, names and reasons from the message. Write ? for what it does not say."
# A turn of its own costs an example a dozen tokens more, so only a few are shown that way.
EXAMPLES_AS_TURNS = 12


@cache
def prefix(as_json: bool = False) -> tuple[Message, ...]:
    verbs = all_verbs().values()
    # Mixed, in an order that never changes: a model leans to the verb of the last examples.
    mixed = sorted((each for verb in verbs for each in verb.examples), key=lambda each: crc32(each[0].encode()))
    examples = [(said, notation.as_json(notation.from_lines(plan)) if as_json else plan) for said, plan in mixed]
    purposes = "\n".join(f"{verb.name}: {verb.purpose}" for verb in verbs)
    listed = "\n\n".join(f"{said}\n{plan}" for said, plan in examples[EXAMPLES_AS_TURNS:])
    messages = [Message("system", f"{INTRODUCTION}\n\n{purposes}\n\n{RULES}\n\nExamples:\n\n{listed}")]
    for said, plan in examples[:EXAMPLES_AS_TURNS]:
        messages += [Message("user", said), Message("assistant", plan)]
    return tuple(messages)


def state_line(parsed: ParsedMessage) -> str:
    """Of earlier turns the model gets only what kind they were. It never reads what another person wrote."""
    situation = parsed.situation
    if situation.asked:
        return "(asked) "
    if situation.card_is_open:
        return "(card open) "
    return f"(after {situation.earlier_verb}) " if situation.earlier_verb else ""


def messages_for(parsed: ParsedMessage, as_json: bool = False) -> list[Message]:
    return [*prefix(as_json), Message("user", state_line(parsed) + parsed.message)]
