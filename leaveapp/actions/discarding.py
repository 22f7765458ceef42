"""Dropping a draft that was never submitted, with every copy of its words."""

from approvals import lifecycle
from approvals.actor import Actor
from leaveapp.lifecycle import history
from leaveapp.models import Leave, Operation


def discard(actor: Actor, leave: Leave) -> None:
    """The caller holds the leave's lock. Its history, comments, handover and files are deleted with it."""
    leave_id, readers = leave.id, {leave.employee.user_id, actor.user.pk}
    history.audit_write(leave, "discarded", actor)
    history.refresh_pages(leave, actor)
    leave.delete()
    # The keys stay, so that a replayed call does not bring the draft back.
    Operation.objects.filter(user__in=readers, result__leave_id=leave_id).update(result={"leave_id": leave_id})
    lifecycle.erase(leave_id, readers)
