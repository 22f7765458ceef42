"""vLLM, Ollama, OpenAI and whatever else speaks Chat Completions."""

import json
import re
from collections.abc import AsyncGenerator
from typing import Any, Self

import openai
from google.adk.integrations.openai import OpenAILlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from openai.types.chat import ChatCompletion
from pydantic import PrivateAttr

from copilot.backends import advice
from copilot.backends.choice import ModelChoice
from copilot.backends.errors import ModelNonsense, ModelUnavailable
from copilot.backends.transport import ANSWER_TOKENS, ANSWER_TOKENS_WITH_THINKING, RETRIES, OutputFormat, Transport
from copilot.backends.vetting import require_arguments_object, vetted

# The least that each family of OpenAI's reasoning models accepts. The first match counts.
LEAST_EFFORT = {r".*-chat": None, r"gpt-5\.\d": "none", r"gpt-5": "minimal", r"o\d|gpt-6": "low"}


class VettedOpenAILlm(OpenAILlm):
    _choice: ModelChoice = PrivateAttr()
    _transport: Transport = PrivateAttr()

    @classmethod
    def for_choice(cls, choice: ModelChoice, transport: Transport, constraint: OutputFormat | None) -> Self:
        limit = ANSWER_TOKENS if _least_effort(choice) in (None, "none") else ANSWER_TOKENS_WITH_THINKING
        llm = cls(model=choice.name, max_tokens=limit, client=_Client(choice, transport, constraint))
        llm._choice, llm._transport = choice, transport
        return llm

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        # No exception is chained: the SDK's own carry the server's words, which may quote the key.
        try:
            async with self._transport.deadline():
                responses = [response async for response in super().generate_content_async(llm_request, stream=False)]
        except openai.APIStatusError as error:
            said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
            raise advice.refused(self._choice, error.status_code, str(said or "")) from None
        except openai.APIError as error:
            raise advice.unreachable(self._choice, error.__cause__ or error) from None
        yield vetted(self._choice, llm_request, responses[-1])


class _Client(openai.AsyncOpenAI):
    """The one place that sees a request after ADK has built it, and a response before ADK has parsed it."""

    def __init__(self, choice: ModelChoice, transport: Transport, constraint: OutputFormat | None) -> None:
        super().__init__(
            base_url=choice.base_url,
            # Given none, the SDK would send OPENAI_API_KEY to whatever server this is.
            api_key=choice.api_key or "none",
            http_client=transport.client,
            timeout=transport.timeout,
            max_retries=RETRIES,
        )
        self._choice, self._constraint = choice, constraint

    async def post(self, path: str, *, body: Any = None, **options: Any) -> Any:
        request = _adapted(self._choice, body)
        if self._constraint:
            request |= _holding_to(self._constraint, self._choice)
        try:
            completion = await super().post(path, body=request, **options)
        except json.JSONDecodeError:
            completion = None
        if not isinstance(completion, ChatCompletion) or not isinstance(completion.choices, list):
            raise ModelUnavailable(f"{self._choice.base_url} sent no chat completion. Check COPILOT_BASE_URL.")
        _require_sound_calls(completion, request.get("tools", []))
        return completion


def _holding_to(constraint: OutputFormat, choice: ModelChoice) -> dict[str, Any]:
    if constraint.schema:
        schema = {"name": "plan", "strict": True, "schema": constraint.schema}
        return {"response_format": {"type": "json_schema", "json_schema": schema}}
    # vLLM reads the first and llama-server the second, and each ignores the other's.
    # xgrammar has no substring rule, so vLLM's default setting hands the grammar to llguidance.
    both = {"structured_outputs": {"grammar": constraint.lark}, "grammar": constraint.gbnf}
    return both if choice.takes_a_grammar else {}


def _adapted(choice: ModelChoice, body: dict[str, Any]) -> dict[str, Any]:
    request = {key: value for key, value in body.items() if value is not None}
    _pair_calls_with_results(request["messages"])
    if request.get("tool_choice") == "none":
        # A model that sees tools calls them anyway, and vLLM then passes the call on as text.
        del request["tools"], request["tool_choice"]
    if choice.kind in ("vllm", "ollama"):
        request.setdefault("temperature", 0)
        if "tools" in request:
            # Held to a response format, the model cannot write a call.
            request.pop("response_format", None)

    if choice.kind == "vllm":
        request = _without_unique_items(request)
        request["chat_template_kwargs"] = {"enable_thinking": False}
        for tool in request.get("tools", []):
            # Without this, arguments are not held to the schema when the model may also answer in prose.
            tool["function"]["strict"] = True
    elif choice.kind == "ollama":
        request.setdefault("reasoning_effort", "none")
    elif effort := _least_effort(choice):
        request.setdefault("reasoning_effort", effort)
    if choice.is_hosted and "max_tokens" in request:
        request["max_completion_tokens"] = request.pop("max_tokens")
    return request


def _pair_calls_with_results(messages: list[dict[str, Any]]) -> None:
    """ADK blanks the ids that begin with `adk-`, but servers match a result to its call by id."""
    unanswered: list[str] = []
    for position, message in enumerate(messages):
        for index, call in enumerate(message.get("tool_calls", [])):
            if not call["id"]:
                call["id"] = f"call_{position}_{index}"
                unanswered.append(call["id"])
        if message.get("tool_call_id") == "" and unanswered:
            message["tool_call_id"] = unanswered.pop(0)


def _least_effort(choice: ModelChoice) -> str | None:
    if choice.kind != "openai":
        return None
    return next((effort for family, effort in LEAST_EFFORT.items() if re.match(family, choice.name)), None)


def _without_unique_items(value: Any) -> Any:
    """vLLM refuses a schema that has the keyword."""
    if isinstance(value, dict):
        return {key: _without_unique_items(item) for key, item in value.items() if key != "uniqueItems"}
    return [_without_unique_items(item) for item in value] if isinstance(value, list) else value


def _require_sound_calls(completion: ChatCompletion, tools: list[dict[str, Any]]) -> None:
    needs_arguments = {tool["function"]["name"] for tool in tools if tool["function"]["parameters"].get("required")}
    for choice in completion.choices:
        # The SDK does not validate responses, so any field may be missing.
        message = getattr(choice, "message", None)
        if message is None or not isinstance(getattr(message, "content", None), str | None):
            raise ModelNonsense("The server's answer holds no readable message. Run `manage.py check_model`.")
        for call in message.tool_calls or []:
            function = getattr(call, "function", None)
            if function is None or not isinstance(name := getattr(function, "name", None), str) or not name:
                raise ModelNonsense("The model called a tool without naming it. Check the --tool-call-parser.")
            require_arguments_object(name, function.arguments, may_be_empty=name not in needs_arguments)
