"""Cards that the chat opens by name. The leave app registers their actions, and computes all that they show."""

from typing import Any

from django.conf import settings
from django.db import transaction

from approvals.actor import Actor
from approvals.asking import ask
from approvals.models import Approval, Door
from approvals.refusals import Refusal
from approvals.reports import report
from copilot.models import Call

SUBMIT = "submit_leave"
ANNOUNCE = "announce_absence"
ANSWER_THROUGH_A_TOOL = "answer_leave"
ANSWER_OF = {"declined": "decline", "cancelled": "cancel", "expired": "expired", "superseded": "superseded"}


@transaction.atomic
def open_card(call: Call, action: str, request: dict[str, Any]) -> dict[str, Any]:
    actor = Actor(call.turn.conversation.user, Door.CHAT, may_approve=False)
    try:
        approval = ask(actor, action, request, {"tool": call.tool, "arguments": call.arguments})
    except Refusal as refusal:
        return {"error": f"{refusal.message}\n{refusal.hint}".strip(), "refusal": refusal.message}
    # Stored with the card, so that a replay after a crash finds it, answered or not, and opens no other.
    call.approval, call.leave_id = approval, approval.subject
    call.save(update_fields=["approval", "leave_id"])
    return outcome_of(approval)


def earlier_request(call: Call, leave_id: str) -> dict[str, Any] | None:
    """What this conversation's last card for the draft covered, so that asking again drops none of it."""
    earlier = Call.objects.filter(
        turn__conversation=call.turn.conversation_id, leave_id=leave_id, approval__action=SUBMIT
    )
    terms = earlier.values_list("approval__arguments", flat=True).last()
    return terms and {name: terms[name] for name in ("leave_id", "handover_to", "announce", "discard_if_declined")}


def outcome_of(approval: Approval) -> dict[str, Any]:
    outcome = {"leave_id": approval.subject, "approval_id": approval.id, "message": report(approval)}
    if approval.is_open:
        return outcome | {"status": "awaiting_approval", "url": settings.SITE_URL + approval.get_absolute_url()}
    if approval.status == Approval.Status.ACCEPTED:
        return outcome | {"status": approval.outcome["status"], "receipt": outcome["message"]}
    if approval.status == Approval.Status.DECLINED:
        outcome["next"] = "The answer is no. Do not reach the same end with another tool."
    return outcome | {"status": "aborted", "answer": ANSWER_OF[approval.status]}
