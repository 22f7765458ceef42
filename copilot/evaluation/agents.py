"""The agents that are compared with the product's: one with no guards, and one with no model."""

from collections.abc import Callable, Iterable
from typing import Any

from google.adk.plugins import BasePlugin

from copilot.agent import runner
from copilot.agent.briefing import Briefing
from copilot.agent.guards.gate import Gate
from copilot.agent.guards.reply_check import ReplyCheck
from copilot.agent.leave_server import LeaveServer
from copilot.agent.planning_llm import PlanningLlm
from copilot.agent.turn_state import TurnState
from copilot.agent.worker import Agent
from copilot.backends.choice import configured
from copilot.backends.remote import remote_llm
from copilot.evaluation.plain_llm import PlainLlm
from copilot.language.parsing import ParsedMessage
from copilot.models import Call
from copilot.planner.notation import VerbCall

PLAIN_INSTRUCTION = "You help an employee with leave. Use the tools. Reply in the user's language."
Chooser = Callable[[ParsedMessage], list[VerbCall]]


async def plain(state: TurnState) -> None:
    if (choice := configured()).is_local:
        local = PlainLlm(model=choice.name, should_stop=state.abandoned.is_set)
        await runner.run_with(state, local, PLAIN_INSTRUCTION, _no_guards)
    else:
        async with remote_llm(choice) as remote:
            await runner.run_with(state, remote, PLAIN_INSTRUCTION, _no_guards)


def choosing_by(chooser: Chooser) -> Agent:
    """The product's planner, with `chooser` in the model's place."""

    class Chosen(PlanningLlm):
        async def choose(self) -> tuple[list[VerbCall], None]:
            return chooser(self._state.parsed), None

    return lambda state: runner.run_with(state, Chosen.for_turn(state))


def _no_guards(state: TurnState, server: LeaveServer) -> list[BasePlugin]:
    return [_OnlyLimits(state), _OnlyTheDate(state, server), _ShowsAll(state)]


class _OnlyLimits(Gate):
    def offered_after(self, calls: Iterable[Call]) -> frozenset[str]:
        return super().offered_after([])

    def mistake_in(self, call: Call) -> None:
        return None


class _OnlyTheDate(Briefing):
    def notes_on(self, parsed: ParsedMessage) -> dict[str, Any]:
        return {"today": f"{parsed.now:%A %Y-%m-%d}"}


class _ShowsAll(ReplyCheck):
    def may_show(self, text: str) -> bool:
        return True

    def check_question(self, arguments: dict[str, object]) -> None:
        return None
