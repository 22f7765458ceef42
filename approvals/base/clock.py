"""The product's time. A demo may shift it; leases, sessions and tokens stay on the real clock."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

_offset = timedelta(seconds=settings.CLOCK_OFFSET_SECONDS)


def now() -> datetime:
    return timezone.now() + _offset


def start_at(moment: datetime | None) -> timedelta:
    """Let this process's clock run on from `moment`, or from the real time."""
    global _offset
    _offset = moment - timezone.now() if moment else timedelta()
    return _offset
