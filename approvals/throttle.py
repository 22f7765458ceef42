"""Limits on how often someone may do a thing. With Redis, all processes share the counts."""

from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.utils.translation import gettext as _
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter, RateLimiter
from redis import RedisError

from approvals.redis_client import redis_client
from approvals.refusals import TooMany

_own = FixedWindowRateLimiter(MemoryStorage())


def count(activity: str, who: object) -> None:
    """Count one use, and refuse it past the activity's entry in `RATE_LIMITS`."""
    _require(activity, lambda limiter, limit: limiter.hit(limit, activity, str(who)))


def check(activity: str, who: object) -> None:
    """Refuse if the limit is used up, without counting."""
    _require(activity, lambda limiter, limit: limiter.test(limit, activity, str(who)))


def _require(activity: str, is_allowed: Callable[[RateLimiter, RateLimitItem], bool]) -> None:
    limit = RateLimitItemPerMinute(settings.RATE_LIMITS[activity])
    try:
        allowed = is_allowed(_shared() if settings.REDIS_URL else _own, limit)
    except RedisError:
        # Each process counts for itself until Redis is back.
        allowed = is_allowed(_own, limit)
    if not allowed:
        message = _("That is more than %(limit)s in a minute. Wait a minute and try again.")
        raise TooMany(message % {"limit": limit.amount})


@cache
def _shared() -> RateLimiter:
    return FixedWindowRateLimiter(RedisStorage(settings.REDIS_URL, connection_pool=redis_client().connection_pool))
