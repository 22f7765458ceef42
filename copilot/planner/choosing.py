"""The one model call of a turn: from a message to its actions, in the user's own words."""

import asyncio
import time
from dataclasses import replace

from google.adk.models.llm_request import LlmRequest
from google.genai import types

from copilot.agent.work import Work
from copilot.backends.choice import ModelChoice, configured
from copilot.backends.errors import ModelNonsense
from copilot.backends.local import loading
from copilot.backends.local.messages import Generation, Message
from copilot.backends.remote import remote_llm
from copilot.backends.tuned import is_tuned
from copilot.planner import continuing, prompt
from copilot.planner.forms import NoSuchForm
from copilot.planner.grammar import MOST_BOOKINGS, grammar_for
from copilot.planner.masking import Masked

MOST_TOKENS = 256


async def actions_for(work: Work) -> Generation:
    if work.given_actions:
        return Generation(work.given_actions, 0, 0, 0, 0, finished=True)
    choice, earlier = configured(), continuing.earlier_plan(work)
    question_is_open = bool(work.memory.previous and work.memory.previous.questions)
    if choice.is_local and not is_tuned((await asyncio.to_thread(loading.engine)).name):
        messages = [*prompt.PREFIX, prompt.message_for(work.turn.message, earlier, question_is_open)]
        return await _ask_locally(work, messages, grammar_for(work.noticed, question_is_open))

    masked = Masked(work.noticed)
    text = masked.prompt(earlier[-1].verb if earlier else "", question_is_open)
    grammar = grammar_for(masked.noticed, question_is_open)
    if choice.is_local:
        generation = await _ask_locally(work, [Message("user", text)], grammar)
    else:
        generation = await ask_remotely(choice, text, grammar)
    return replace(generation, text=restored(generation.text, masked))


def restored(actions: str, masked: Masked) -> str:
    try:
        if len(actions.splitlines()) > MOST_BOOKINGS + 1:
            raise NoSuchForm
        return masked.restore(actions)
    except NoSuchForm:
        raise ModelNonsense(
            "The model's name says that it is tuned, but it wrote no action that fits the message. "
            "If this repeats, serve the output of `export_model` with its own chat template."
        ) from None


async def _ask_locally(work: Work, messages: list[Message], grammar: str) -> Generation:
    generation = await asyncio.to_thread(
        loading.engine().generate, messages, grammar=grammar, max_tokens=MOST_TOKENS, should_stop=work.abandoned.is_set
    )
    if not generation.finished:
        raise ModelNonsense(f"The local model's answer did not end within {MOST_TOKENS} tokens.")
    return generation


async def ask_remotely(choice: ModelChoice, text: str, grammar: str) -> Generation:
    request = LlmRequest(
        contents=[types.Content(role="user", parts=[types.Part(text=text)])],
        config=types.GenerateContentConfig(temperature=0, max_output_tokens=MOST_TOKENS),
    )
    async with remote_llm(choice, grammar) as llm:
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
