from decimal import Decimal

from django import template
from django.utils import timezone

from approvals.base import wording
from leaveapp.models import Leave

register = template.Library()
register.filter("day", wording.day)
register.filter("hours", wording.hours)
register.filter("hours_and_days", wording.hours_and_days)


@register.filter
def period(leave: Leave) -> str:
    return wording.period(timezone.localtime(leave.start), timezone.localtime(leave.end))


@register.filter
def signed_hours(value: Decimal) -> str:
    return ("+" if value > 0 else "") + wording.hours(value)
