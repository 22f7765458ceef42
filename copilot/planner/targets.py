"""Which existing leave an intent is about: searched for, then narrowed by what the user said."""

import re
from typing import Any

from copilot.agent.noticing import words_of
from copilot.agent.work import Work
from copilot.dates import When
from copilot.planner.intents import Intent

Leave = dict[str, Any]
SEARCH_LIMIT = 50
OPEN = ("draft", "submitted", "approved")
FITTING = {
    "change": ("draft",),
    "submit": ("draft",),
    "approve": ("submitted",),
    "reject": ("submitted",),
    "cancel": OPEN,
    "return_early": ("approved",),
    "comment": OPEN,
    "handover": OPEN,
    "announce": ("submitted", "approved"),
    "status": OPEN,
}
DECIDING = ("approve", "reject")
# Too common to tell one reason from another.
_COMMON = re.compile(r"[a-z]{1,3}|\d+|leave|with|from|that|this|.?[假請的].?")


def search_for(work: Work, intent: Intent) -> dict[str, Any]:
    """The arguments of the search."""
    if leave_id := intent.leave_id or _the_one_in_focus(work, intent):
        return {"keyword": leave_id}
    arguments: dict[str, Any] = {"limit": SEARCH_LIMIT}
    if intent.people:
        arguments["employee_id"] = intent.people[0].employee_id
    elif intent.verb in DECIDING:
        arguments["status"] = "submitted"
    elif intent.who != "all":
        arguments["employee_id"] = work.noticed.caller_id
    when, leave_type = _description(intent)
    if leave_type:
        arguments["leave_type"] = leave_type
    if intent.verb in ("list", "cancel") and intent.status:
        arguments["status"] = intent.status
    if when and when.first and when.last:
        if when.bound:
            arguments[f"{'start' if intent.verb == 'list' else 'on_or'}_{when.bound}"] = f"{when.first}"
        else:
            arguments |= {"on_or_after": f"{when.first}", "on_or_before": f"{when.last}"}
    return arguments


def matches(work: Work, intent: Intent, leaves: list[Leave]) -> list[Leave]:
    """Each step keeps the better candidates, if any. The server is left to explain a leave in the wrong state."""
    if leave_id := intent.leave_id or _the_one_in_focus(work, intent):
        return [leave for leave in leaves if leave["leave_id"] == leave_id]
    said = {
        word
        for word in words_of(intent.message.replace(intent.text, " ") if intent.text else intent.message)
        if not _COMMON.fullmatch(word)
    }
    named = [leave for leave in leaves if said & words_of(leave["reason"])]
    if intent.verb == "list":
        # A word that only names the type, as "sick" does, is no keyword.
        kinds = words_of(" ".join(mention.words for mention in work.noticed.types))
        return [leave for leave in named if (said - kinds) & words_of(leave["reason"])] or leaves
    fitting = [leave for leave in leaves if leave["status"] in FITTING[intent.verb]]
    is_described = any(_description(intent)) or named
    leaves = fitting or [leave for leave in leaves if leave["status"] in OPEN] or (leaves if is_described else [])
    for better in (
        named,
        [leave for leave in leaves if leave["status"] == intent.status],
        [leave for leave in leaves if intent.verb in DECIDING and leave["employee_id"] != work.noticed.caller_id],
        [leave for leave in leaves if _is_in_half(leave, _description(intent)[0])],
        [leave for leave in leaves if leave["leave_id"] in work.memory.focus],
    ):
        leaves = [leave for leave in leaves if leave in better] or leaves
    return leaves


def _description(intent: Intent) -> tuple[When | None, str | None]:
    if intent.verb == "change":
        return intent.old_when, intent.old_type
    return (None if intent.verb == "return_early" else intent.when), intent.leave_type


def _the_one_in_focus(work: Work, intent: Intent) -> str | None:
    """What "it" means, when the message describes no leave."""
    is_described = any(_description(intent)) or intent.people or (intent.status and intent.verb != "status")
    if intent.verb == "list" or is_described or len(work.memory.focus) != 1:
        return None
    return work.memory.focus[0]


def _is_in_half(leave: Leave, when: When | None) -> bool:
    if when is None or when.part not in ("morning", "afternoon"):
        return False
    return bool(leave["start"][11:13] < "12") == (when.part == "morning")
