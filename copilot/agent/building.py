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
from copilot.agent.gate import Gate
from copilot.agent.instructions import INSTRUCTION, PLAIN_INSTRUCTION
from copilot.agent.recorder import Recorder
from copilot.agent.reply_check import ReplyCheck
from copilot.agent.server import LeaveServer
from copilot.agent.sessions import TurnSession
from copilot.agent.supplying import Supplying
from copilot.agent.tools import ChatTools
from copilot.agent.work import Work
from copilot.backends.choice import configured
from copilot.backends.remote import remote_llm
from copilot.backends.tuned import is_tuned
from copilot.evaluation.plain_llm import PlainLlm
from copilot.planner import answers
from copilot.planner.llm import PlanningLlm

APP_NAME = "leave_copilot"


async def run_agent(work: Work) -> None:
    server = LeaveServer(work.turn)
    try:
        await server.connect()
        async with _model(work) as model:
            await _run(work, server, model)
    finally:
        await server.close()
    answers.write_reply(work)


@asynccontextmanager
async def _model(work: Work) -> AsyncIterator[BaseLlm]:
    choice = configured()
    if choice.is_local and not work.aids:
        yield PlainLlm(model=choice.name, should_stop=work.abandoned.is_set)
    elif choice.is_local or (work.aids and is_tuned(choice.name)):
        yield PlanningLlm.for_turn(work, choice.name)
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
