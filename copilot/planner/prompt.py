"""An untuned model's prompt. All but the last message is the same for everyone, so it is read once and cached."""

from functools import cache
from zlib import crc32

from copilot.agent.noticing import Noticed
from copilot.backends.local.messages import Message
from copilot.planner import notation
from copilot.planner.verbs import all_verbs

INTRODUCTION = "You turn an employee's message to the leave (請假) assistant into actions. Write only the actions."
RULES = """\
Copy dates, names and reasons from the message. Write ? for what it does not say.
A type that is not named follows from the reason: sick (their own illness or doctor), family_care (a child or \
relative needs care), annual (trip, holiday), personal (errand), bereavement (a death), marriage (their own wedding), \
menstrual, prenatal (pregnancy check), paternity (wife's birth or check), official (court, military), \
compensatory (overtime). With no reason, it is ?."""


@cache
def prefix(as_json: bool = False) -> tuple[Message, ...]:
    verbs = all_verbs().values()
    purposes = "\n".join(f"{verb.name}: {verb.purpose}" for verb in verbs)
    messages = [Message("system", f"{INTRODUCTION}\n\n{purposes}\n\n{RULES}")]
    # Mixed, in an order that never changes: a model leans to the verb of the last examples.
    for said, plan in sorted((each for verb in verbs for each in verb.examples), key=lambda e: crc32(e[0].encode())):
        written = notation.as_json(notation.from_lines(plan)) if as_json else plan
        messages += [Message("user", said), Message("assistant", written)]
    return tuple(messages)


def state_line(noticed: Noticed) -> str:
    """Of earlier turns the model gets only what kind they were. It never reads what another person wrote."""
    situation = noticed.situation
    if situation.asked:
        return "(you asked a question)\n"
    if situation.card_is_open:
        return "(a request awaits their yes)\n"
    return f"(after {situation.earlier_verb})\n" if situation.earlier_verb else ""


def messages_for(noticed: Noticed, as_json: bool = False) -> list[Message]:
    return [*prefix(as_json), Message("user", state_line(noticed) + noticed.message)]
