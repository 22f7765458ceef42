"""What the model chose, with each value replaced by what code found for those words."""

import re
from typing import Literal

from pydantic import BaseModel

from copilot.agent.noticing import Noticed, Person
from copilot.dates import When
from copilot.planner import forms

Verb = Literal[
    "book", "change", "answer", "submit", "approve", "reject", "cancel", "return_early", "comment", "handover",
    "announce", "balance", "away", "list", "status", "inbox", "policy", "people", "chat",
]  # fmt: skip
_AND = re.compile(r"\s*(、|和|跟|與|及|以及|還有|&|,? ?and( on)?)\s*", re.IGNORECASE)


class Intent(BaseModel):
    verb: Verb
    # "other" is someone who is spoken of but not found among the employees.
    who: Literal["me", "named", "other", "all"] = "me"
    # More than one is a name that several people share.
    people: list[Person] = []
    cover: list[Person] = []
    when: When | None = None
    leave_type: str | None = None
    leave_id: str | None = None
    status: str | None = None
    text: str = ""
    announce: bool = False
    # For a change: the time and type that say which leave, where `when` and `leave_type` are the new ones.
    old_when: When | None = None
    old_type: str | None = None
    message: str = ""


def read(output: str, noticed: Noticed) -> list[Intent]:
    """The grammar has already held `output` to these words."""
    intents = [_intent(*forms.parse(line), noticed) for line in dict.fromkeys(output.splitlines())]
    return _with_listed_days(intents, noticed)


def _with_listed_days(intents: list[Intent], noticed: Noticed) -> list[Intent]:
    """Days that stand in one list share a request, so none of them is dropped in silence."""
    lists: list[list[When]] = []
    for when in (when for when in noticed.whens if not when.rejected):
        previous = lists[-1][-1] if lists else None
        if previous and _AND.fullmatch(noticed.message[previous.position + len(previous.text) : when.position]):
            lists[-1].append(when)
        else:
            lists.append([when])
    result: list[Intent] = []
    booked = [intent.when for intent in intents if intent.verb == "book"]
    for intent in intents:
        beside = next((each for each in lists if intent.verb == "book" and intent.when in each), [])
        dropped = [when for when in beside if when not in booked and not when.period]
        booked += dropped
        result += [intent, *(intent.model_copy(update={"when": when}) for when in dropped)]
    return result


def _intent(verb: str, chosen: dict[str, str], noticed: Noticed) -> Intent:
    text = (chosen.get("text") or chosen.get("reason") or "").strip(" ，,。:：「」“”\"'")
    if chosen.get("text") == "?":
        text = ""
    # A comment is what follows the request to add one. A message that is nothing else asks about the comments.
    if verb == "comment" and chosen.get("text") == noticed.message:
        verb, text = "status", ""
    if verb == "book" and any(text == mention.words for mention in noticed.types):
        text = ""
    if verb == "list" and noticed.leave_ids:
        verb = "status"
    intent = Intent.model_validate({"verb": verb, "text": text, "message": noticed.message})
    intent.announce = "announce" in chosen
    intent.cover = noticed.called(chosen.get("cover") or chosen.get("to") or "")
    who = chosen.get("who", "me")
    if people := noticed.called(who):
        intent.who, intent.people = "named", people
    elif who in ("other", "all"):
        intent.who = "other" if who == "other" else "all"

    # Words inside a comment say nothing about which leave is meant.
    quoted_at = noticed.message.rfind(text) if text and verb not in ("book", "change") else -1
    quoted = range(quoted_at, quoted_at + len(text)) if quoted_at >= 0 else range(0)
    whens = noticed.corrections if verb in ("change", "answer") else noticed.whens
    usable = [when for when in whens if not when.rejected and when.position not in quoted]
    kinds = [mention for mention in noticed.types if mention.position not in quoted]

    if "when" in chosen:
        intent.when = next((when for when in whens if when.text == chosen["when"] and not when.rejected), None)
    elif len(usable) == 1:
        intent.when = usable[0]
    # "That day" points back at a leave, and describes none.
    if intent.when and intent.when.problem == "ambiguous" and verb not in ("book", "change", "answer", "away"):
        intent.when = None
    if "type" in chosen:
        intent.leave_type = next((each.code for each in noticed.types if each.words == chosen["type"]), None)
    elif len({each.code for each in kinds}) == 1:
        intent.leave_type = kinds[0].code
    intent.leave_id = chosen.get("id") or next(iter(noticed.leave_ids), None)
    intent.status = noticed.statuses[0] if len(noticed.statuses) == 1 else None
    if verb == "change":
        others = [when for when in noticed.whens if when.first and not (intent.when and when.text == intent.when.text)]
        intent.old_when = next(iter(others), None)
        intent.old_type = next((each.code for each in kinds if each.code != intent.leave_type), None)
    return intent
