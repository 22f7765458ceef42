"""The local model as ADK sees it. Only a turn's first step runs the model; the later ones follow from results."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Self

from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types
from pydantic import PrivateAttr

from copilot.agent.gate import end_of_turn
from copilot.agent.work import Work
from copilot.backends.errors import ModelNonsense
from copilot.backends.local import loading
from copilot.backends.local.messages import Generation
from copilot.planner import continuing, intents, prompt, steps
from copilot.planner.grammar import grammar_for
from copilot.planner.intents import Intent

MOST_TOKENS = 256


class PlanningLlm(BaseLlm):
    _work: Work = PrivateAttr()

    @classmethod
    def for_turn(cls, work: Work, name: str) -> Self:
        llm = cls(model=name)
        llm._work = work
        return llm

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        work, generation = self._work, None
        if not work.turn.plan:
            if continuing.is_a_button(work):
                chosen = intents.read("answer()", work.noticed)
            else:
                generation = await asyncio.to_thread(self._generate)
                chosen = intents.read(generation.text, work.noticed)
            work.turn.plan = [each.model_dump(mode="json") for each in continuing.with_earlier(work, chosen)]

        calls = steps.next_calls(work, [Intent.model_validate(each) for each in work.turn.plan])
        response = end_of_turn()
        if calls:
            parts = [types.Part.from_function_call(name=call.tool, args=call.arguments) for call in calls]
            response = LlmResponse(content=types.Content(role="model", parts=parts))
        yield with_usage(response, generation) if generation else response

    def _generate(self) -> Generation:
        work = self._work
        question_is_open = bool(work.memory.previous and work.memory.previous.questions)
        message = prompt.message_for(work.turn.message, continuing.earlier_plan(work), question_is_open)
        generation = loading.engine().generate(
            [*prompt.PREFIX, message],
            grammar=grammar_for(work.noticed, question_is_open),
            max_tokens=MOST_TOKENS,
            should_stop=work.abandoned.is_set,
        )
        if not generation.finished:
            raise ModelNonsense(f"The local model's answer did not end within {MOST_TOKENS} tokens.")
        return generation


def with_usage(response: LlmResponse, generation: Generation) -> LlmResponse:
    response.custom_metadata = {"output": [{"text": generation.text}], "seconds": generation.seconds}
    response.usage_metadata = types.GenerateContentResponseUsageMetadata(
        prompt_token_count=generation.prompt_tokens,
        cached_content_token_count=generation.cached_tokens,
        candidates_token_count=generation.written_tokens,
    )
    return response
