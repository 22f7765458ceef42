"""What a feed says. Calendar apps keep a copy on other people's servers, so no feed holds a reason or a leave id."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from approvals.base import clock
from leaveapp.models import CalendarFeed, Employee, Status
from leaveapp.models.leaves import IN_FORCE
from leaveapp.organisation import away, reporting_lines
from leaveapp.outgoing import outbox

LOOKS_BACK = timedelta(days=366)
LOOKS_AHEAD = timedelta(days=3 * 366)
REFRESH = "PT1H"


def as_icalendar(feed: CalendarFeed) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Leave Copilot//Leave//EN")
    calendar.add("version", "2.0")
    calendar.add("x-published-ttl", REFRESH)
    events = _own_leave if feed.scope == CalendarFeed.Scope.OWN else _team_absences
    with outbox.writing_to(feed.employee.user):
        calendar.add("x-wr-calname", feed.get_scope_display())
        for event in events(feed.employee):
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def _own_leave(employee: Employee) -> Iterator[Event]:
    leaves = employee.leaves.filter(status__in=IN_FORCE, end__gt=clock.now() - LOOKS_BACK)
    for leave in leaves.select_related("leave_type").order_by("start"):
        waits = leave.status == Status.SUBMITTED
        summary = _("%(type)s (waiting for approval)") % {"type": leave.leave_type} if waits else str(leave.leave_type)
        event = _event(leave.id, summary, leave.start, leave.end)
        event.add("status", "TENTATIVE" if waits else "CONFIRMED")
        yield event


def _team_absences(employee: Employee) -> Iterator[Event]:
    """Built from `away.Absence` alone, for managers too, so there is nothing more to leak."""
    now = clock.now()
    for absence in away.between(now - LOOKS_BACK, now + LOOKS_AHEAD, reporting_lines.team_of(employee)):
        identity = f"{absence.employee_id} {absence.start.timestamp()}"
        event = _event(identity, _("%(name)s: away") % {"name": absence.name}, absence.start, absence.end)
        # A colleague's absence must not make the reader look busy.
        event.add("transp", "TRANSPARENT")
        yield event


def _event(identity: str, summary: str, start: datetime, end: datetime) -> Event:
    event = Event()
    event.add("uid", f"{salted_hmac(__name__, identity, algorithm='sha256').hexdigest()[:32]}@leave-copilot")
    event.add("dtstamp", clock.now().astimezone(UTC))
    event.add("dtstart", start.astimezone(UTC))
    event.add("dtend", end.astimezone(UTC))
    # The library escapes punctuation, but the format has no way to write a control character.
    event.add("summary", "".join(character if character.isprintable() else " " for character in summary))
    return event
