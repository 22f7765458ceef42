"""The baseline: the local model calls tools freely, in the format that SmolLM3 was trained on."""

import asyncio
import json
import re
from collections.abc import AsyncGenerator, Callable
from dataclasses import replace
from typing import Any

from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types

from copilot.agent.guards.gate import end_of_turn
from copilot.agent.planning_llm import with_usage
from copilot.backends.errors import ModelNonsense
from copilot.backends.local import loading
from copilot.backends.local.messages import Generation, Message
from copilot.planner.choosing import MAX_TOKENS

# The system message of SmolLM3's chat template, less its date, which would spoil the cached prefix.
SYSTEM = """\
## Metadata

Reasoning Mode: /no_think

## Custom Instructions

{instruction}

### Tools

You may call one or more functions to assist with the user query.
You are provided with function signatures within <tools></tools> XML tags:

<tools>
{tools}
</tools>

For each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:
<tool_call>
{{"name": <function-name>, "arguments": <args-json-object>}}
</tool_call>

"""
SHORTEST_CUT = 200
_CALL_START = re.compile(r'\{\s*"name"\s*:')
_SCHEMA_NOISE = ("title", "default", "additionalProperties", "maxLength")

warmed_prefix: list[Message] = []


class PlainLlm(BaseLlm):
    should_stop: Callable[[], bool] = lambda: False

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        generation = await asyncio.to_thread(self._generate, llm_request)
        try:
            parts = parts_in(generation.text)
        except ModelNonsense:
            # Recorded before the turn fails, or the baseline's worst calls would cost nothing.
            yield with_usage(end_of_turn(), generation)
            raise
        yield with_usage(LlmResponse(content=types.Content(role="model", parts=parts)), generation)

    def _generate(self, request: LlmRequest) -> Generation:
        engine, prefix = loading.engine(), [system_message(request)]
        if prefix != warmed_prefix:
            engine.warm(prefix)
            warmed_prefix[:] = prefix
        room = engine.context_size - MAX_TOKENS
        rest = cut_to_fit(messages_in(request), lambda messages: engine.count_tokens([*prefix, *messages]) <= room)
        return engine.generate([*prefix, *rest], grammar=None, max_tokens=MAX_TOKENS, should_stop=self.should_stop)


def system_message(request: LlmRequest) -> Message:
    tools = [
        {"name": each.name, "description": each.description, "parameters": _compact(each.parameters_json_schema)}
        for tool in request.config.tools or []
        if isinstance(tool, types.Tool)
        for each in tool.function_declarations or []
    ]
    text = SYSTEM.format(instruction=request.config.system_instruction, tools="\n".join(map(_json, tools)))
    return Message("system", text, has_markers=True)


def messages_in(request: LlmRequest) -> list[Message]:
    """The template gives tool results to the model as the user's turn."""
    return [
        Message("assistant" if each.role == "model" else "user", "\n".join(map(_text_of, each.parts or [])), True)
        for each in request.contents
    ]


def cut_to_fit(messages: list[Message], fit: Callable[[list[Message]], bool]) -> list[Message]:
    """Shortens the longest message, as often as it takes."""
    while not fit(messages):
        longest = max(messages, key=lambda message: len(message.text))
        if len(longest.text) <= SHORTEST_CUT:
            break
        shorter = replace(longest, text=longest.text[: len(longest.text) * 3 // 4] + "…")
        messages = [shorter if message is longest else message for message in messages]
    return messages


def parts_in(text: str) -> list[types.Part]:
    """Lenient, as a server's tool parser is: the tags may be missing, but the JSON must be whole."""
    calls, position = [], 0
    while found := _CALL_START.search(text, position):
        try:
            call, position = json.JSONDecoder().raw_decode(text, found.start())
        except ValueError as error:
            raise ModelNonsense("The local model wrote a tool call that is not JSON.") from error
        arguments = call.get("arguments") or {}
        if not isinstance(call["name"], str) or not isinstance(arguments, dict):
            raise ModelNonsense("The local model wrote a malformed tool call.")
        calls.append(types.Part.from_function_call(name=call["name"], args=arguments))
    return calls or [types.Part(text=text)]


def _text_of(part: types.Part) -> str:
    if call := part.function_call:
        return f"<tool_call>\n{_json({'name': call.name, 'arguments': call.args})}\n</tool_call>"
    if result := part.function_response:
        return f"<tool_response>\n{_json(result.response)}\n</tool_response>"
    return part.text or ""


def _compact(schema: Any) -> Any:
    """Drops what tells the model nothing, so that the tools leave room for the conversation."""
    if not isinstance(schema, dict):
        return schema
    kept = {name: _compact(value) for name, value in schema.items() if name not in _SCHEMA_NOISE}
    if len(choices := [each for each in kept.get("anyOf", []) if each != {"type": "null"}]) == 1:
        del kept["anyOf"]
        return _compact(choices[0]) | kept
    return kept


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
