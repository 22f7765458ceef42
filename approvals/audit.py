import logging
from typing import Any

from django.db import transaction

from approvals import trace
from approvals.actor import Actor
from approvals.models import Approval, AuditEntry, Door
from approvals.registry import actions

Event = AuditEntry.Event
logger = logging.getLogger(__name__)


def record(event: Event, approval: Approval, actor: Actor | None = None, **detail: Any) -> None:
    _append(event, actor, detail, action=approval.action, subject=approval.subject, approval_id=approval.id)


def record_write(action: str, subject: str, actor: Actor | None, **detail: Any) -> None:
    _append(Event.WROTE, actor, detail, action=action, subject=subject)


def record_writes(action: str, details_by_subject: dict[str, dict[str, Any]], actor: Actor | None) -> None:
    same = {"event": Event.WROTE, "action": action, "actor": actor.user if actor else None}
    entries = [
        AuditEntry(subject=subject, detail=detail, door=actor.door if actor else Door.SYSTEM, **same)
        for subject, detail in details_by_subject.items()
    ]
    AuditEntry.objects.bulk_create(entries, batch_size=1000)


def card_text(approval: Approval) -> dict[str, Any]:
    action = actions[approval.action]
    shown = action.describe(approval)
    return {
        "title": shown.title,
        "facts": dict([*shown.facts, *action.context(approval)]),
        "warnings": shown.warnings,
        "consequence": shown.consequence,
        "arguments": approval.arguments,
        "fingerprint": approval.fingerprint,
    }


def _append(event: Event, actor: Actor | None, detail: dict[str, Any], **about: str) -> None:
    AuditEntry.objects.create(
        event=event,
        actor=actor.user if actor else None,
        door=actor.door if actor else Door.SYSTEM,
        detail=detail,
        **about,
    )
    # Never the detail, which holds reasons and comments.
    facts = {**about, "user_id": actor.user.pk if actor else None, "trace_id": trace.current()}
    transaction.on_commit(lambda: logger.info("%s %s %s", event, about["action"], about["subject"], extra=facts))
