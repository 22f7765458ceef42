"""Tells each conversation what became of its cards and of the leaves filed there, with no model involved."""

from typing import Any

from django.db.models import Q

from approvals import access, live
from approvals.locale import as_seen_by_in
from approvals.models import Approval, Origin
from approvals.reports import report
from copilot.agent.cards import SUBMIT
from copilot.models import Call, Receipt


def write_for(approval: Approval, **_signal: Any) -> None:
    is_workflow = approval.origin == Origin.WORKFLOW
    # Whatever outdated these has a card or a receipt of its own.
    if approval.status == Approval.Status.SUPERSEDED and (is_workflow or approval.action == SUBMIT):
        return
    if approval.is_open and not is_workflow:
        return
    concerned = Q(approval=approval)
    if is_workflow or approval.status == Approval.Status.ACCEPTED:
        concerned |= Q(leave_id=approval.subject, approval__action=SUBMIT)
    calls = Call.objects.filter(concerned).select_related("turn__conversation__user")
    for conversation, language in {call.turn.conversation: call.turn.language for call in calls}.items():
        if not access.may_see(conversation.user, approval):
            continue
        with as_seen_by_in(conversation.user, language):
            text = report(approval)
        receipt = Receipt.objects.create(
            conversation=conversation, approval=approval, status=approval.status, text=text
        )
        live.publish([conversation.user_id], "receipt", str(receipt.id))
