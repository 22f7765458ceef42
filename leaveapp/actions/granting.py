"""Hours that HR gives or takes by hand, always with a reason."""

import secrets
from datetime import date
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from approvals import audit, live
from approvals.actor import Actor
from approvals.refusals import Refusal
from leaveapp import access
from leaveapp.actions.notes import checked_text
from leaveapp.models import Employee, Grant, LeaveType, LedgerEntry


@transaction.atomic
def open_quota(
    actor: Actor, employee: Employee, leave_type: LeaveType, hours: Decimal, first: date, last: date, reason: str
) -> Grant:
    if hours <= 0:
        raise Refusal(_("A quota needs more than 0 hours."), field="hours")
    if last < first:
        raise Refusal(_("The end is before the start. Check the dates."), field="valid_until")
    grant = Grant.objects.create(
        employee=employee,
        leave_type=leave_type,
        key=f"quota:{secrets.token_hex(8)}",
        valid_from=first,
        valid_until=last,
    )
    _enter(actor, grant, LedgerEntry.Kind.GRANT, hours, reason)
    return grant


@transaction.atomic
def adjust(actor: Actor, grant: Grant, hours: Decimal, reason: str) -> LedgerEntry:
    if not hours:
        raise Refusal(_("Give the hours to add, or a negative number to take away."), field="hours")
    return _enter(actor, grant, LedgerEntry.Kind.ADJUST, hours, reason)


def _enter(actor: Actor, grant: Grant, kind: LedgerEntry.Kind, hours: Decimal, reason: str) -> LedgerEntry:
    access.require_hr(actor, grant.employee)
    if not (reason := checked_text(reason, "reason")):
        raise Refusal(_("Give the reason. The employee will see it."), field="reason")
    access.lock_employee(grant.employee_id)
    audit.record_write(kind, grant.employee_id, actor, grant=str(grant), hours=float(hours), reason=reason)
    live.publish([grant.employee.user_id], "leaves", grant.employee_id)
    return LedgerEntry.objects.create(grant=grant, kind=kind, hours=hours, note=reason, by=actor.user)
