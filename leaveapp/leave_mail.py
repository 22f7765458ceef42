"""Mail about a change to a leave that its owner did not ask for."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from approvals import wording
from leaveapp import history, outbox
from leaveapp.models import Leave


def tell(reader: User, leave: Leave, what_happened: Callable[[], str]) -> None:
    """The reader must be someone who may see the leave. The sentence is made in their language."""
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
