"""The range of days that may be asked about at once."""

from datetime import date, timedelta

from django.utils.translation import gettext as _

from approvals.base.refusals import Refusal

MAX_RANGE = timedelta(days=5 * 365 + 2)


def check_order(first: date, last: date) -> None:
    if last < first:
        raise Refusal(_("The end is before the start. Check the dates."), field="end")


def check_range(first: date, last: date) -> None:
    check_order(first, last)
    if last - first > MAX_RANGE:
        raise Refusal(_("Ask about five years at most."), field="end")
