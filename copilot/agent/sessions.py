"""ADK's session for one turn, kept on the turn's row."""

from typing import Any

from asgiref.sync import sync_to_async
from google.adk.events import Event
from google.adk.sessions import BaseSessionService, Session
from google.adk.sessions.base_session_service import ListSessionsResponse

from copilot.agent.parking import CONFIRMATION
from copilot.agent.turn_state import TurnState
from copilot.chat import turns


class TurnSession(BaseSessionService):
    def __init__(self, state: TurnState, app_name: str) -> None:
        self._state = state
        self.session = Session(id=str(state.turn.key), app_name=app_name, user_id=str(state.user.pk))
        self.session.events = state.events

    async def append_event(self, session: Session, event: Event) -> Event:
        event = await super().append_event(session, event)
        # Stored before any tool runs: after a crash the same calls are replayed, and the model is not asked again.
        if any(call.name != CONFIRMATION for call in event.get_function_calls()):
            turn = self._state.turn
            turn.events = self._state.stored_events()
            await sync_to_async(turns.keep)(turn, "events", "parsed", "plan", "questions", "reply", "tables", "focus")
        return event

    async def get_session(self, **which: Any) -> Session:
        return self.session

    async def create_session(self, **which: Any) -> Session:
        return self.session

    async def list_sessions(self, **which: Any) -> ListSessionsResponse:
        return ListSessionsResponse(sessions=[self.session])

    async def delete_session(self, **which: Any) -> None:
        self.session.events.clear()
