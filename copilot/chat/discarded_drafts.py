"""Takes a discarded draft's reason out of what the chat stored. What the person typed stays in their message."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q, QuerySet

from copilot.chat import turns
from copilot.models import Call, Turn

FREE_TEXT = ("reason", "text")


def forget(subject: str, user_ids: Iterable[int], **_signal: Any) -> None:
    for turn in _erase_reasons(Call.objects.filter(turn__conversation__user__in=user_ids), subject):
        turns.announce(turn)


def _erase_reasons(among: QuerySet[Call], leave_id: str) -> list[Turn]:
    """Returns the turns that it changed."""
    calls = list(among.filter(Q(leave_id=leave_id) | Q(result__icontains=leave_id)).select_related("turn"))
    reasons = {each for call in calls for each in _reasons([call.result, _with_id(call)], leave_id)}
    if not reasons:
        return []
    for call in calls:
        call.arguments, call.result = _without(call.arguments, reasons), _without(call.result, reasons)
        call.save(update_fields=["arguments", "result"])
    changed = list({call.turn for call in calls})
    for turn in changed:
        turn.events, turn.plan = _without(turn.events, reasons), _without(turn.plan, reasons)
        turn.tables = [table | {"rows": _blanked(table["rows"], reasons)} for table in turn.tables]
        turn.reply = _blanked(turn.reply, reasons)
        turn.save(update_fields=["events", "plan", "tables", "reply"])
        for model_call in turn.model_calls.all():
            model_call.output = _blanked(model_call.output, reasons)
            model_call.save(update_fields=["output"])
    return changed


def _with_id(call: Call) -> dict[str, Any]:
    return {**call.arguments, "leave_id": call.leave_id}


def _reasons(value: Any, leave_id: str) -> Iterator[str]:
    if isinstance(value, dict):
        if value.get("leave_id") == leave_id and isinstance(reason := value.get("reason"), str) and reason:
            yield reason
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _reasons(each, leave_id)


def _without(value: Any, reasons: set[str]) -> Any:
    """For what the chat reads again. Only by name, since a reason such as "sick" is also the code of a type."""
    if isinstance(value, dict):
        return {
            name: "" if name in FREE_TEXT and isinstance(each, str) and each in reasons else _without(each, reasons)
            for name, each in value.items()
        }
    return [_without(each, reasons) for each in value] if isinstance(value, list) else value


def _blanked(value: Any, reasons: set[str]) -> Any:
    """For free text, in which a model may have written the reason as JSON."""
    if isinstance(value, dict):
        return {name: _blanked(each, reasons) for name, each in value.items()}
    if isinstance(value, list):
        return [_blanked(each, reasons) for each in value]
    if isinstance(value, str):
        for reason in sorted(reasons, key=len, reverse=True):
            for written in (reason, json.dumps(reason, ensure_ascii=False)[1:-1], json.dumps(reason)[1:-1]):
                value = value.replace(written, "")
    return value
