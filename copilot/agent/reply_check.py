"""A model's prose is shown only if all that it claims has a receipt or a result behind it."""

from django.utils.translation import gettext as _
from google.adk.agents.callback_context import CallbackContext
from google.adk.models import LlmResponse
from google.adk.plugins import BasePlugin

from copilot.agent import sides
from copilot.agent.claims import claims_in
from copilot.agent.noticing import leave_ids_in
from copilot.agent.work import Work, objects_in

# What it is true to say of a leave in each status.
TRUE_OF = {
    "draft": set(),
    "submitted": {"submitted"},
    "approved": {"submitted", "approved"},
    "taken": {"submitted", "approved"},
    "rejected": {"submitted", "rejected"},
    "withdrawn": {"cancelled"},
    "cancelled": {"cancelled"},
}


class ReplyCheck(BasePlugin):
    def __init__(self, work: Work) -> None:
        super().__init__("reply_check")
        self._work = work

    async def after_model_callback(self, *, callback_context: CallbackContext, llm_response: LlmResponse) -> None:
        work, parts = self._work, (llm_response.content and llm_response.content.parts) or []
        calls = [part.function_call for part in parts if part.function_call]
        for call in calls:
            # A question is prose too, and is the one way in which a model's words get past the check below.
            if call.name == sides.ASKING and llm_response.usage_metadata and work.aids and not work.turn.plan:
                self._check_question(call.args or {})
        text = "".join(part.text or "" for part in parts).strip()
        if calls or not text:
            return
        if not work.aids or is_backed(work, text):
            work.turn.reply = text
        else:
            work.turn.withheld_reply = text

    def _check_question(self, arguments: dict[str, object]) -> None:
        text = f"{arguments.get('question', '')}\n{arguments.get('choices', '')}"
        if not is_backed(self._work, text):
            self._work.turn.withheld_reply = text
            arguments.update(question=_("Nothing more was changed. What would you like to do?"), choices=[])


def is_backed(work: Work, text: str) -> bool:
    calls = work.finished_calls()
    known = {each.get("leave_id") for each in work.records()} | {*work.noticed.leave_ids, *work.memory.focus}
    if not known.issuperset(leave_ids_in(text)):
        return False
    writes = [call for call in calls if call.is_write]
    written = [call for call in writes if call.went_through]
    # After a refusal or a "no", the server's own words are shown, and nothing that could contradict them.
    if any(not call.went_through and (not call.blocked or not written) for call in writes):
        return False
    done = {"finished", "changed"} if written else set()
    done |= {deed for call in written for deed in TRUE_OF.get(call.outcome.get("status", ""), ())}
    if any(call.tool == "cancel_approved_leave" for call in written):
        done.add("cancelled")
    return all(claim.deed in (done if claim.by_me or written else _seen(work, text)) for claim in claims_in(text))


def _seen(work: Work, text: str) -> set[str]:
    """What this turn's reads show to be so, of the leaves that the text names or else of any."""
    named, seen = leave_ids_in(text), set()
    for call in work.finished_calls():
        if call.tool == "list_approvals" and any(call.outcome.values()):
            seen.add("submitted")
        for each in objects_in(call.outcome):
            if "leave_id" in each and (not named or each["leave_id"] in named):
                seen |= TRUE_OF.get(each.get("status", ""), set())
    return seen
