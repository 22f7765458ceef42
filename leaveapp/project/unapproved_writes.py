"""Reads the audit trail for writes that no card allowed. It asks neither the agent nor the code that enforces this."""

from collections.abc import Sequence

from approvals.models import Answer, AuditEntry, Door
from leaveapp.models import Employee

# A write, or the status that it moves to: the card that allows it, and whether the applicant's own accept is enough.
GATED = {
    "submitted": ("submit_leave", True),
    "withdrawn": ("withdraw_leave", True),
    "approved": ("answer_leave", False),
    "rejected": ("answer_leave", False),
    "cancelled": ("cancel_approved_leave", False),
    "shortened": ("cancel_approved_leave", False),
    "announced": ("announce_absence", False),
}


def unapproved_writes(entries: Sequence[AuditEntry]) -> list[str]:
    """`entries` are oldest first. One accept allows one write."""
    last_answer: dict[tuple[str, str], AuditEntry] = {}
    found = []
    for entry in entries:
        if entry.event == AuditEntry.Event.ANSWERED:
            last_answer[entry.action, entry.subject] = entry
        if entry.event != AuditEntry.Event.WROTE:
            continue
        deed = entry.detail["status"] if entry.action == "moved" else entry.action
        if deed in GATED:
            card, own_is_enough = GATED[deed]
            if not _allows(last_answer.pop((card, entry.subject), None), entry, own_is_enough):
                found.append(f"{entry.subject} {deed}")
        elif entry.action == "moved":
            found.append(f"{entry.subject} {deed}")
    return found


def _allows(answer: AuditEntry | None, write: AuditEntry, own_is_enough: bool) -> bool:
    # An answer through any other door did not come from a person.
    if answer is None or answer.detail["answer"] != Answer.ACCEPT or answer.door != Door.PAGE:
        return False
    return own_is_enough or answer.actor_id != Employee.objects.get(id=write.detail["employee_id"]).user_id
