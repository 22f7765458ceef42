"""Mail about a change to a leave that its owner did not ask for, and to the colleague who covers."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from approvals.base import wording
from leaveapp.lifecycle import history
from leaveapp.models import Handover, Leave
from leaveapp.organisation import access
from leaveapp.outgoing import outbox


def tell(reader: User, leave: Leave, what_happened: Callable[[], str]) -> None:
    """The sentence is made in the reader's language."""
    # HR can read the outbox, so a draft is not mailed even to its owner.
    if access.is_private(leave) or not access.may_see_leave(reader, leave):
        return
    with outbox.writing_to(reader):
        facts = {
            _("Applicant"): leave.employee.name,
            _("Type"): leave.leave_type,
            _("When"): wording.period(*history.local_times(leave)),
            _("Hours"): wording.hours_and_days(leave.hours, leave.day_hours),
            _("Status"): leave.get_status_display(),
        }
        outbox.queue(
            reader,
            _("%(id)s has changed") % {"id": leave.id},
            what_happened(),
            "\n".join(f"{label}: {value}" for label, value in facts.items()),
            settings.SITE_URL + leave.get_absolute_url(),
        )


def tell_cover(leave: Leave) -> None:
    """The colleague learns the dates and the notes, and neither the type nor the reason."""
    for handover in Handover.objects.select_related("colleague__user").filter(leave=leave):
        with outbox.writing_to(handover.colleague.user):
            values = _who_and_when(leave)
            outbox.queue(
                handover.colleague.user,
                _("You are covering for %(name)s") % values,
                _("%(name)s plans to be away %(when)s, and you are named to cover.") % values,
                handover.notes,
            )


def release_cover(leave: Leave) -> None:
    """Says nothing of why: a rejection is as private as a reason."""
    for handover in Handover.objects.select_related("colleague__user").filter(leave=leave):
        with outbox.writing_to(handover.colleague.user):
            subject = _("You are no longer covering for %(name)s: %(when)s") % _who_and_when(leave)
            outbox.queue(handover.colleague.user, subject, subject)


def _who_and_when(leave: Leave) -> dict[str, str]:
    return {"name": leave.employee.name, "when": wording.period(*history.local_times(leave))}
