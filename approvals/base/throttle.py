"""Limits on how often someone may do a thing. With Redis, all processes share the counts."""

from functools import cache

from django.conf import settings
from django.utils.translation import gettext as _
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from redis import RedisError

from approvals.base.redis_client import redis_client
from approvals.base.refusals import TooMany

_own = FixedWindowRateLimiter(MemoryStorage())


def count(activity: str, who: object) -> None:
    """Count one use, and refuse it past the activity's entry in `RATE_LIMITS`."""
    limit = RateLimitItemPerMinute(settings.RATE_LIMITS[activity])
    try:
        allowed = (_shared() if settings.REDIS_URL else _own).hit(limit, activity, str(who))
    except RedisError:
        # Each process counts for itself until Redis is back.
        allowed = _own.hit(limit, activity, str(who))
    if not allowed:
        message = _("That is more than %(limit)s in a minute. Wait a minute and try again.")
        raise TooMany(message % {"limit": limit.amount})


@cache
def _shared() -> RateLimiter:
    return FixedWindowRateLimiter(RedisStorage(settings.REDIS_URL, connection_pool=redis_client().connection_pool))
