from django.conf import settings
from django.utils.translation import gettext as _
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from approvals.refusals import TooMany

_limiter = FixedWindowRateLimiter(MemoryStorage())


def count(activity: str, who: object) -> None:
    """Count one use, and refuse it past the activity's entry in `RATE_LIMITS`."""
    limit = settings.RATE_LIMITS[activity]
    if not _limiter.hit(RateLimitItemPerMinute(limit), activity, str(who)):
        raise TooMany(_("That is more than %(limit)s in a minute. Wait a minute and try again.") % {"limit": limit})
