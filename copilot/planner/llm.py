"""A local or tuned model as ADK sees it. Only a turn's first step runs it; the later ones follow from results."""

from collections.abc import AsyncGenerator
from typing import Self

from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types
from pydantic import PrivateAttr

from copilot.agent.gate import end_of_turn
from copilot.agent.work import Work
from copilot.backends.local.messages import Generation
from copilot.planner import choosing, continuing, intents, steps
from copilot.planner.choosing import MOST_TOKENS
from copilot.planner.intents import Intent

__all__ = ["MOST_TOKENS", "PlanningLlm", "with_usage"]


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
                generation = await choosing.actions_for(work)
                chosen = intents.read(generation.text, work.noticed)
            work.turn.plan = [each.model_dump(mode="json") for each in continuing.with_earlier(work, chosen)]

        calls = steps.next_calls(work, [Intent.model_validate(each) for each in work.turn.plan])
        response = end_of_turn()
        if calls:
            parts = [types.Part.from_function_call(name=call.tool, args=call.arguments) for call in calls]
            response = LlmResponse(content=types.Content(role="model", parts=parts))
        yield with_usage(response, generation) if generation else response


def with_usage(response: LlmResponse, generation: Generation) -> LlmResponse:
    response.custom_metadata = {"output": [{"text": generation.text}], "seconds": generation.seconds}
    response.usage_metadata = types.GenerateContentResponseUsageMetadata(
        prompt_token_count=generation.prompt_tokens,
        cached_content_token_count=generation.cached_tokens,
        candidates_token_count=generation.written_tokens,
    )
    return response
