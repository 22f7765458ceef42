"""A call that waits for a person becomes an ADK tool confirmation: the run ends, and nothing is held open."""

from typing import Any

from google.adk.events import Event
from google.adk.plugins import BasePlugin
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.tool_context import ToolContext
from google.genai import types

CONFIRMATION = "adk_request_confirmation"


class Parking(BasePlugin):
    def __init__(self) -> None:
        super().__init__("parking")

    async def after_tool_callback(
        self, *, tool: BaseTool, tool_args: dict[str, Any], tool_context: ToolContext, result: dict[str, Any]
    ) -> None:
        # A call parks once. ADK would drop a second request in silence.
        if result.get("status") == "awaiting_approval" and not tool_context.tool_confirmation:
            tool_context.request_confirmation(hint=result["message"], payload={"approval_id": result["approval_id"]})
            tool_context.actions.skip_summarization = True


def unanswered(events: list[Event]) -> list[str | None]:
    answered = {response.id for event in events for response in event.get_function_responses()}
    asked = [call.id for event in events for call in event.get_function_calls() if call.name == CONFIRMATION]
    return [call_id for call_id in asked if call_id not in answered]


def resumption(events: list[Event]) -> types.Content | None:
    """This only lets the calls run again. Each then reads the real answer from its stored approval."""
    responses = [
        types.FunctionResponse(id=call_id, name=CONFIRMATION, response={"confirmed": True})
        for call_id in unanswered(events)
    ]
    parts = [types.Part(function_response=response) for response in responses]
    return types.Content(role="user", parts=parts) if parts else None
