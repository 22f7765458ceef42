from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from approvals import audit
from approvals.actor import Actor
from leaveapp.models import CalendarFeed, Token
from leaveapp.organisation import access


@transaction.atomic
def revoke(actor: Actor, credentials: QuerySet[Token] | QuerySet[CalendarFeed]) -> int:
    """HR ends other people's tokens or calendar feeds. Returns how many were still in force."""
    access.require_hr(actor)
    ids = list(credentials.filter(revoked_at=None).values_list("id", flat=True))
    audit.record_write("revoked", credentials.model.__name__.lower(), actor, ids=ids)
    return credentials.filter(id__in=ids).update(revoked_at=timezone.now())
