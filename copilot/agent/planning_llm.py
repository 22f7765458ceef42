"""The planner as ADK sees it: a model whose first step asks the real one, and whose later steps follow from results."""

from collections.abc import AsyncGenerator, Callable
from dataclasses import asdict
from typing import Self

from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types
from pydantic import PrivateAttr

from copilot.agent.guards.gate import end_of_turn
from copilot.agent.turn_state import Work
from copilot.backends.choice import configured
from copilot.backends.local.messages import Generation
from copilot.language.parsing import Noticed
from copilot.planner import choosing, follow_ups, plans, shortcuts
from copilot.planner.execution import Run, ToolCall
from copilot.planner.notation import Action
from copilot.planner.steps import Step

# Stands in for the model, in a baseline or when a training example is replayed.
Chooser = Callable[[Noticed], list[Action]]


class PlanningLlm(BaseLlm):
    _work: Work = PrivateAttr()
    _chooser: Chooser | None = PrivateAttr()

    @classmethod
    def for_turn(cls, work: Work, chooser: Chooser | None = None) -> Self:
        llm = cls(model=configured().name)
        llm._work, llm._chooser, work.is_planned = work, chooser, True
        return llm

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        generation = None if self._work.turn.plan else await self._plan()
        response = end_of_turn()
        if calls := self._next_calls():
            parts = [types.Part.from_function_call(name=call.tool, args=call.arguments) for call in calls]
            response = LlmResponse(content=types.Content(role="model", parts=parts))
        yield with_usage(response, generation) if generation else response

    async def _plan(self) -> Generation | None:
        work, generation = self._work, None
        actions = shortcuts.without_a_model(work.turn.message, work.memory)
        if not actions and self._chooser:
            actions = self._chooser(work.noticed)
        elif not actions:
            actions, generation = await choosing.choose(configured(), work.noticed, work.abandoned.is_set)
        steps = follow_ups.with_earlier(plans.plan_from(actions, work.noticed), work.noticed, work.memory)
        work.turn.plan = [step.model_dump(mode="json") for step in steps]
        return generation

    def _next_calls(self) -> list[ToolCall]:
        work, turn = self._work, self._work.turn
        cards = {card.subject: card.id for card in work.memory.open_cards}
        run = Run(work.noticed, work.calendar, work.result_of, work.memory.focus, cards)
        released = any(call.outcome.get("status") == "withdrawn" for call in work.calls.values() if call.is_write)
        run.carry_out([Step.model_validate(each) for each in turn.plan], released)
        # Reads go first and alone, because a card parks the turn.
        if run.reads:
            return run.reads
        turn.plan = [step.model_dump(mode="json") for step in run.plan]
        turn.reply = "\n".join(filter(None, [turn.reply, *run.lines]))
        turn.tables += [asdict(table) for table in run.tables]
        turn.focus += run.leave_ids
        return run.calls


def with_usage(response: LlmResponse, generation: Generation) -> LlmResponse:
    response.custom_metadata = {"output": [{"text": generation.text}], "seconds": generation.seconds}
    response.usage_metadata = types.GenerateContentResponseUsageMetadata(
        prompt_token_count=generation.prompt_tokens,
        cached_content_token_count=generation.cached_tokens,
        candidates_token_count=generation.written_tokens,
    )
    return response
