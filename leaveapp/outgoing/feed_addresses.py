"""A feed's secret address is its only credential, so it is shown once and can be revoked."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from approvals import audit
from approvals.actor import Actor
from approvals.base.refusals import NotFound, Refusal
from leaveapp.models import CalendarFeed
from leaveapp.organisation import access

MAX_FEEDS = 10


def live() -> QuerySet[CalendarFeed]:
    return CalendarFeed.objects.filter(revoked_at=None, employee__user__is_active=True)


def find(secret: str) -> CalendarFeed | None:
    return live().select_related("employee__user").filter(digest=_digest(secret)).first()


@transaction.atomic
def create(actor: Actor, scope: str) -> str:
    """Returns the secret, which is not stored."""
    employee = access.employee_of(actor.user)
    access.lock_employee(employee.id)
    if live().filter(employee=employee).count() >= MAX_FEEDS:
        raise Refusal(_("You have %(most)s feeds already. Revoke one first.") % {"most": MAX_FEEDS})
    secret = secrets.token_urlsafe(32)
    feed = CalendarFeed.objects.create(employee=employee, scope=scope, digest=_digest(secret))
    audit.record_write("feed_created", employee.id, actor, feed=feed.id, scope=scope)
    return secret


@transaction.atomic
def revoke(actor: Actor, feed_id: int) -> None:
    employee = access.employee_of(actor.user)
    if not employee.feeds.filter(id=feed_id, revoked_at=None).update(revoked_at=timezone.now()):
        raise NotFound(_("You have no such feed. It may already be revoked."))
    audit.record_write("feed_revoked", employee.id, actor, feed=feed_id)


def revoke_all(user: User) -> bool:
    """Returns whether there were any."""
    return bool(live().filter(employee__user=user).update(revoked_at=timezone.now()))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
