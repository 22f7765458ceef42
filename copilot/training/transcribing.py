"""Stored turns as one line of the data file. Every text passes through the disguise."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from approvals.models import Approval
from copilot.agent import grounding
from copilot.agent.noticing import Noticed
from copilot.models import Call, Turn
from copilot.planner import forms
from copilot.planner.masking import FREE_TEXT, Masked
from copilot.training import spelling
from copilot.training.datafile import ChatMessage, Lesson
from copilot.training.disguises import Disguise, tidied

# In bytes, so that no tokeniser makes more of it than `train` takes.
LONGEST = 1000
ENDINGS = {
    "zh": {"stopped": "好的，沒有再做任何變更。", "asked": "請補充說明。", "read": "以上是查詢結果。"},
    "en": {
        "stopped": "Understood. Nothing more was changed.",
        "asked": "Tell me more.",
        "read": "That is all I found.",
    },
}


def language_of(turn: Turn) -> str:
    return "zh" if turn.language.startswith("zh") else "en"


def was_not_accepted(call: Call) -> bool:
    return bool(call.approval and call.approval.status != Approval.Status.ACCEPTED)


def actions_of(turn: Turn) -> str:
    """Empty where no model chose, as after a button, or where native calls fit no action."""
    if turn.plan:
        return next((str(call.output[0]["text"]) for call in turn.model_calls.all()), "")
    noticed = Noticed.model_validate(turn.noticed)
    with suppress(forms.NoSuchForm):
        return spelling.spelled(spelling.actions_behind(list(turn.calls.all()), noticed), noticed)
    return ""


def free_texts(turn: Turn) -> list[str]:
    quotes = [forms.parse(line)[1].get(name) for line in actions_of(turn).splitlines() for name in FREE_TEXT]
    quotes += [call.arguments.get(name) for call in turn.calls.all() for name in grounding.FREE_TEXT]
    return [each for each in quotes if each and isinstance(each, str) and each != "?"]


def transcribe(
    turns: Sequence[Turn], disguise: Disguise, before: Turn | None = None, replies: Sequence[str] = ()
) -> tuple[list[ChatMessage], list[Lesson]]:
    """Without `replies`, each turn ends in a plain statement of what its results show."""
    today = Noticed.model_validate(turns[0].noticed).today + disguise.shift
    messages, lessons = [ChatMessage(role="system", content=f"Today is {today:%A %Y-%m-%d}.")], []
    for number, turn in enumerate(turns):
        original, calls = Noticed.model_validate(turn.noticed), list(turn.calls.all())
        blanked = disguise.blanked(Masked(original), free_texts(turn))
        masked = Masked(original.model_copy(update={"message": blanked}))
        messages.append(ChatMessage(role="user", content=disguise.message(masked, _written_types(calls))))
        for call in calls:
            messages += _call_and_result(call, f"call_{len(messages)}", disguise)
        reply = disguise.prose(replies[number]) if replies else ""
        messages.append(ChatMessage(role="assistant", content=reply or _ending(turn, calls, disguise)))
        if not any(map(was_not_accepted, calls)):
            with suppress(forms.NoSuchForm):
                lessons += _lessons(turn, turns[number - 1] if number else before, original, masked)
    return messages, lessons


def _written_types(calls: list[Call]) -> list[str]:
    return [str(call.outcome.get("leave_type") or call.arguments.get("leave_type")) for call in calls if call.is_write]


def _lessons(turn: Turn, before: Turn | None, original: Noticed, masked: Masked) -> list[Lesson]:
    if before and before.questions and not turn.plan:
        # Native calls do not show whether the message answered the question or began something new.
        return []
    lines = []
    for verb, values in map(forms.parse, actions_of(turn).splitlines()):
        for name in values.keys() & set(FREE_TEXT):
            start = original.message.rfind(values[name]) if values[name] != "?" else -1
            values[name] = masked.original.message[start : start + len(values[name])] if start >= 0 else ""
        lines.append(forms.write(verb, values, masked.original))
    earlier_verb = before.plan[-1]["verb"] if before and before.plan else ""
    if before and not before.plan:
        earlier_verb = actions_of(before).rpartition("\n")[2].partition("(")[0]
    prompt = masked.prompt(earlier_verb, bool(before and before.questions))
    prompt, actions = tidied(prompt), tidied(masked.hide("\n".join(lines)))
    return [Lesson(prompt=prompt, actions=actions)] if lines and len(f"{prompt}{actions}".encode()) < LONGEST else []


def _call_and_result(call: Call, call_id: str, disguise: Disguise) -> Iterator[ChatMessage]:
    function = {"name": call.tool, "arguments": _json(disguise.fields(call.arguments))}
    made = [{"id": call_id, "type": "function", "function": function}]
    yield ChatMessage(role="assistant", content="", tool_calls=made, weight=0 if was_not_accepted(call) else None)
    yield ChatMessage(role="tool", tool_call_id=call_id, content=_json(disguise.fields(call.outcome)))


def _ending(turn: Turn, calls: list[Call], disguise: Disguise) -> str:
    endings = ENDINGS[language_of(turn)]
    done = [disguise.fields(call.arguments | call.outcome) for call in calls if call.is_write and call.went_through]
    said = [f"{each['leave_id']}: {each['status']}." for each in done if {"leave_id", "status"} <= each.keys()]
    if any(call.is_write and not call.went_through for call in calls):
        said.append(endings["stopped"])
    return " ".join(said) or endings["asked" if turn.questions else "read"]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
