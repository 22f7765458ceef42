from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from approvals.base import clock
from approvals.models import AuditEntry


class LiveLeaves:
    """Tells a page to fetch its own leave regions again, so the push itself carries nothing private."""

    def render(self, user: User, key: str) -> dict[str, Any]:
        return {"refresh": "leaves"}

    def missed(self, user: User, since: datetime, shown: Sequence[str]) -> list[str]:
        # The audit trail is on the product's clock, which a demo may have shifted.
        shifted = since + (clock.now() - timezone.now())
        return ["*"] if AuditEntry.objects.filter(event=AuditEntry.Event.WROTE, at__gte=shifted).exists() else []
