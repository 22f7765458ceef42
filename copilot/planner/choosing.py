"""The one model call of a turn: from a message to its actions."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from google.adk.models.llm_request import LlmRequest
from google.genai import types

from copilot.backends.choice import ModelChoice
from copilot.backends.errors import ModelNonsense
from copilot.backends.local import loading
from copilot.backends.local.messages import Generation, Message
from copilot.backends.remote import remote_llm
from copilot.backends.transport import OutputFormat
from copilot.backends.tuned import is_tuned, require_current
from copilot.language.parsing import ParsedMessage
from copilot.planner import grammars, notation, prompt
from copilot.planner.masking import Masked
from copilot.planner.notation import InvalidPlan, VerbCall
from copilot.planner.offer import Offer, offer_for

MAX_TOKENS = 256


async def choose(
    choice: ModelChoice, parsed: ParsedMessage, should_stop: Callable[[], bool] = lambda: False
) -> tuple[list[VerbCall], Generation]:
    name = (await asyncio.to_thread(loading.engine)).name if choice.is_local else choice.name
    require_current(name)
    masked = Masked(parsed) if is_tuned(name) else None
    as_json = not (masked or choice.takes_a_grammar)
    offer = offer_for(masked.parsed if masked else parsed)
    messages = [Message("user", masked.prompt())] if masked else prompt.messages_for(parsed, as_json)
    if choice.is_local:
        generation = await _ask_locally(messages, offer, should_stop)
    else:
        schema = grammars.json_schema(offer) if as_json else None
        generation = await _ask_remotely(
            choice, messages, OutputFormat(grammars.lark(offer), grammars.gbnf(offer), schema)
        )
    try:
        actions = offer.held_to((notation.from_json if as_json else notation.from_lines)(generation.text))
        if masked:
            actions = masked.restore(actions)
    except InvalidPlan:
        raise ModelNonsense(
            "The model wrote no plan that fits the message. Its server may not hold it to a grammar or schema: "
            "use vllm/ only for vLLM and llama-server, and openai/ with COPILOT_DRIVER=planner for others."
        ) from None
    return actions, replace(generation, text=notation.as_lines(actions, offer_for(parsed).verbs))


async def _ask_locally(messages: Sequence[Message], offer: Offer, should_stop: Callable[[], bool]) -> Generation:
    generation = await asyncio.to_thread(
        loading.engine().generate,
        messages,
        grammar=grammars.lark(offer),
        max_tokens=MAX_TOKENS,
        should_stop=should_stop,
    )
    if not generation.finished:
        raise ModelNonsense(f"The local model's answer did not end within {MAX_TOKENS} tokens.")
    return generation


async def _ask_remotely(choice: ModelChoice, messages: Sequence[Message], constraint: OutputFormat) -> Generation:
    roles = {"user": "user", "assistant": "model"}
    request = LlmRequest(
        contents=[
            types.Content(role=roles[each.role], parts=[types.Part(text=each.text)])
            for each in messages
            if each.role in roles
        ],
        config=types.GenerateContentConfig(
            system_instruction=next((each.text for each in messages if each.role == "system"), None),
            # A hosted model may think first, and its own limit leaves room for that.
            max_output_tokens=None if choice.kind in ("openai", "gemini") else MAX_TOKENS,
        ),
    )
    async with remote_llm(choice, constraint) as llm:
        started = time.monotonic()
        (response,) = [each async for each in llm.generate_content_async(request)]
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    return Generation(
        text="".join(part.text or "" for part in (response.content and response.content.parts) or []),
        prompt_tokens=usage.prompt_token_count or 0,
        cached_tokens=usage.cached_content_token_count or 0,
        written_tokens=usage.candidates_token_count or 0,
        seconds=time.monotonic() - started,
        finished=True,
    )
