"""What the model is told beside the message: the values that code found in it, and the turns before it."""

import asyncio
import json
from datetime import date
from typing import Any

from django.utils import timezone
from google.adk.agents.callback_context import CallbackContext
from google.adk.models.llm_request import LlmRequest
from google.adk.plugins import BasePlugin
from google.genai import types

from approvals import clock
from copilot.agent import sides
from copilot.agent.noticing import Noticed, notice
from copilot.agent.server import LeaveServer, ServerUnreachable
from copilot.agent.timing import arguments_for
from copilot.agent.work import Work, objects_in
from copilot.dates import When
from copilot.models import Call, Turn

REMEMBERED_CHARACTERS = 300
LEAVES_REMEMBERED = 5
LEAVE_FIELDS = ("leave_id", "employee_id", "leave_type", "status", "start", "end")


class Briefing(BasePlugin):
    def __init__(self, work: Work, server: LeaveServer) -> None:
        super().__init__("briefing")
        self._work, self._server = work, server

    async def before_model_callback(self, *, callback_context: CallbackContext, llm_request: LlmRequest) -> None:
        work = self._work
        if not work.turn.noticed:
            work.noticed = await self._notice(callback_context)
            work.turn.noticed = work.noticed.model_dump(mode="json")
        # Copied, because ADK shares these parts with the session's own events.
        message, *rest = [content.model_copy(deep=True) for content in llm_request.contents]
        notes = _notes(work.noticed) if work.aids else {"today": f"{work.noticed.today:%A %Y-%m-%d}"}
        message.parts = [types.Part(text=f"{work.turn.message}\n\nNotes from the server: {_json(notes)}")]
        if work.aids:
            _drop_free_text(rest)
        earlier = [content for turn in work.memory.turns for content in _remembered(turn)]
        llm_request.contents = [*earlier, message, *rest]

    async def _notice(self, context: CallbackContext) -> Noticed:
        work = self._work
        today = timezone.localdate(clock.now())
        if not work.aids:
            return Noticed(message=work.turn.message, today=today)
        results = await asyncio.gather(
            self._server.call("list_leave_types", {}, context),
            self._server.call("list_employees", {"mentioned_in": work.turn.message}, context),
            self._server.call("list_employees", {"query": work.user.get_username()}, context),
        )
        if refusal := next((result["refusal"] for result in results if "error" in result), None):
            raise ServerUnreachable(refusal)
        kinds, mentioned, own = results
        caller_id = next((person["employee_id"] for person in own["employees"] if person["is_caller"]), "")
        return notice(work.turn.message, today, self._anchor(), caller_id, kinds["leave_types"], mentioned["employees"])

    def _anchor(self) -> date | None:
        """The day that a correction would be about."""
        work = self._work
        for turn in reversed(work.memory.turns):
            starts = [
                each["start"]
                for call in turn.calls.all()
                for each in objects_in(call.outcome)
                if each.get("leave_id") in turn.focus and "start" in each
            ]
            if len(turn.focus) == 1 and starts:
                return date.fromisoformat(starts[-1][:10])
            said = Noticed.model_validate(turn.noticed)
            if days := [when.first for when in said.corrections if when.first and not when.rejected]:
                return days[-1]
        return None


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _notes(noticed: Noticed) -> dict[str, Any]:
    notes = {
        "today": noticed.today,
        "weekday": f"{noticed.today:%A}",
        "user": noticed.caller_id,
        "dates": [_when(when) for when in noticed.whens],
        "dates_if_correcting": [_when(when) for when in noticed.corrections if when not in noticed.whens],
        "leave_types": {mention.words: mention.code for mention in noticed.types},
        "people": [person.model_dump(include={"called", "employee_id", "department"}) for person in noticed.people],
    }
    return {name: value for name, value in notes.items() if value}


def _when(when: When) -> dict[str, Any]:
    remarks = {
        "problem": when.problem,
        "turned_down": when.rejected,
        "bound": when.bound,
        "half_not_said": when.part == "half",
    }
    return {"words": when.text, **arguments_for(when), **{name: value for name, value in remarks.items() if value}}


def _drop_free_text(contents: list[types.Content]) -> None:
    """While write tools are within reach, the model reads nothing that another person wrote."""
    for part in (part for content in contents for part in content.parts or []):
        if (response := part.function_response) is None:
            continue
        for each in objects_in(response.response):
            each.pop("refusal", None)
            if response.name not in sides.READING:
                each.pop("reason", None)
            if response.name in sides.WRITING and "approval_id" in each:
                # These quote the comment of whoever answered.
                each.pop("message", None)
                each.pop("receipt", None)


def _remembered(turn: Turn) -> list[types.Content]:
    """An earlier turn as facts. A reply or question made from what other people wrote is left out."""
    calls = [call for call in turn.calls.all() if not call.blocked]
    leaves = {each["leave_id"]: each for call in calls for each in objects_in(call.outcome) if each.get("leave_id")}
    has_read = any(call.tool in sides.READING for call in calls)
    facts = {
        "calls": [_remembered_call(call) for call in calls if call.tool != sides.ASKING],
        "leaves": [
            {name: leave[name] for name in LEAVE_FIELDS if name in leave}
            for leave in list(leaves.values())[:LEAVES_REMEMBERED]
        ],
        "asked": [] if has_read else [each["question"][:REMEMBERED_CHARACTERS] for each in turn.questions],
    }
    reply = "" if has_read else turn.reply[:REMEMBERED_CHARACTERS]
    facts = {name: value for name, value in facts.items() if value}
    text = "\n".join(filter(None, [reply, f"(Server's record: {_json(facts)})" if facts else ""])) or "(No reply.)"
    return [
        types.Content(role="user", parts=[types.Part(text=turn.message[:REMEMBERED_CHARACTERS])]),
        types.Content(role="model", parts=[types.Part(text=text)]),
    ]


def _remembered_call(call: Call) -> str:
    if call.approval:
        return f"{call.tool}: card {call.approval.status}"
    return f"{call.tool}: refused" if call.refusal else call.tool
