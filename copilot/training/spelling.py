"""From the arguments of tool calls back to the action line that stands for them, in the message's own words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from copilot.agent.noticing import Noticed
from copilot.agent.sides import LOOKUPS
from copilot.models import Call
from copilot.planner import forms

VERBS = {
    "request_time_off": "book",
    "update_leave": "change",
    "withdraw_leave": "cancel",
    "cancel_approved_leave": "cancel",
    "add_comment": "comment",
    "schedule_handover": "handover",
    "announce_absence": "announce",
    "get_leave_balance": "balance",
    "who_is_away": "away",
    "list_leave_types": "policy",
    "list_approvals": "inbox",
    "get_leave": "status",
    "search_leaves": "list",
    "list_employees": "people",
}
BY_STATUS = {"submitted": "submit", "approved": "approve", "rejected": "reject"}


@dataclass(frozen=True)
class Action:
    verb: str
    values: Mapping[str, Any] = field(default_factory=dict)
    """Named as the tools name them."""


def spelled(actions: Iterable[Action], noticed: Noticed) -> str:
    """Raises NoSuchForm."""
    return "\n".join(dict.fromkeys(forms.write(each.verb, _words(each.values, noticed), noticed) for each in actions))


def actions_behind(calls: list[Call], noticed: Noticed) -> Iterator[Action]:
    """What a model that made these native calls would have written. Lookups on the way to a goal are code's part."""
    goals = [call for call in calls if call.is_write]
    goals = goals or [call for call in calls if call.tool in VERBS and call.tool not in LOOKUPS]
    for call in goals or [call for call in calls if call.tool in VERBS][-1:]:
        values = {name: value for name, value in call.arguments.items() if isinstance(value, str) or name == "announce"}
        verb = VERBS.get(call.tool) or BY_STATUS.get(values.get("status", ""), "")
        if verb == "handover":
            values["handover_to"] = values.pop("employee_id", "")
        if "from_date" in values:
            verb, values["start"] = "return_early", values["from_date"]
        others = [person for person in noticed.people if person.employee_id != values.get("handover_to")]
        if verb != "book" and len(others) == 1:
            values.setdefault("employee_id", others[0].employee_id)
        yield Action(verb, {"reason": values.get("note", ""), "text": values.get("notes", "")} | values)


def _words(values: Mapping[str, Any], noticed: Noticed) -> dict[str, str]:
    called = {person.employee_id: person.called for person in reversed(noticed.people)}
    whose, cover = values.get("employee_id", ""), called.get(values.get("handover_to", ""), "")
    if whose not in ("", noticed.caller_id, *called) and not noticed.leave_ids:
        # As "she" is. No action can name someone whom the message does not.
        raise forms.NoSuchForm("who")
    return {
        "who": values.get("who") or ("" if whose == noticed.caller_id else called.get(whose, "")),
        "id": values.get("leave_id", ""),
        "when": _when(str(values.get("start", ""))[:10], values.get("part"), noticed),
        "type": next((each.words for each in noticed.types if each.code == values.get("leave_type")), ""),
        "cover": cover,
        "to": cover,
        "announce": "yes" if values.get("announce") else "",
        "reason": _as_typed(values.get("reason", ""), noticed.message),
        "text": _as_typed(values.get("text", ""), noticed.message),
    }


def _when(day: str, part: str | None, noticed: Noticed) -> str:
    whens = [each for each in (*noticed.whens, *noticed.corrections) if not each.rejected]
    that_day = [each for each in whens if f"{each.first}" == day]
    that_half = [each for each in that_day or whens if part and each.part == part]
    return next((each.text for each in that_half or that_day), "")


def _as_typed(quote: str, message: str) -> str:
    start = message.lower().rfind(quote.lower())
    return message[start : start + len(quote)] if start >= 0 else ""
