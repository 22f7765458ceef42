"""Puts the agent together for one turn, and runs it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from google.adk.agents import LlmAgent
from google.adk.apps import App, ResumabilityConfig
from google.adk.models.base_llm import BaseLlm
from google.adk.runners import Runner
from google.genai import types

from copilot.agent import parking
from copilot.agent.briefing import Briefing
from copilot.agent.guards.argument_repair import Supplying
from copilot.agent.guards.gate import Gate
from copilot.agent.guards.reply_check import ReplyCheck
from copilot.agent.instructions import INSTRUCTION, PLAIN_INSTRUCTION
from copilot.agent.leave_server import LeaveServer
from copilot.agent.planning_llm import Chooser, PlanningLlm
from copilot.agent.recorder import Recorder
from copilot.agent.sessions import TurnSession
from copilot.agent.tools import ChatTools
from copilot.agent.turn_state import Work
from copilot.backends.choice import configured, uses_native_calls
from copilot.backends.remote import remote_llm
from copilot.evaluation.plain_llm import PlainLlm
from copilot.planner import shortcuts

APP_NAME = "leave_copilot"


async def run_agent(work: Work, chooser: Chooser | None) -> None:
    server = LeaveServer(work.turn)
    try:
        await server.connect()
        async with _model(work, chooser) as model:
            await _run(work, server, model)
    finally:
        await server.close()


@asynccontextmanager
async def _model(work: Work, chooser: Chooser | None) -> AsyncIterator[BaseLlm]:
    choice, turn = configured(), work.turn
    # A turn that has begun goes on as it began, whatever the setting is now.
    is_native = not turn.plan and (uses_native_calls(choice) or (bool(turn.events) and not choice.is_local))
    if choice.is_local and not work.aids:
        yield PlainLlm(model=choice.name, should_stop=work.abandoned.is_set)
    elif work.aids and (chooser or not is_native or shortcuts.on_a_card(turn.message, work.memory)):
        yield PlanningLlm.for_turn(work, chooser)
    else:
        async with remote_llm(choice) as model:
            yield model


async def _run(work: Work, server: LeaveServer, model: BaseLlm) -> None:
    agent = LlmAgent(
        name=APP_NAME,
        model=model,
        instruction=INSTRUCTION if work.aids else PLAIN_INSTRUCTION,
        tools=[ChatTools(work, server)],
    )
    app = App(
        name=APP_NAME,
        root_agent=agent,
        plugins=[
            Gate(work),
            Briefing(work, server),
            Supplying(work),
            ReplyCheck(work),
            Recorder(work),
            parking.Parking(),
        ],
        resumability_config=ResumabilityConfig(is_resumable=True),
    )
    sessions = TurnSession(work, APP_NAME)
    if work.events:
        invocation_id, message = work.events[0].invocation_id, parking.resumption(work.events)
    else:
        invocation_id, message = None, types.Content(role="user", parts=[types.Part(text=work.turn.message)])
    run = Runner(app=app, session_service=sessions).run_async(
        user_id=sessions.session.user_id,
        session_id=sessions.session.id,
        invocation_id=invocation_id,
        new_message=message,
    )
    async for _event in run:
        pass
