"""The hours that a leave can draw on. One that is not stored yet, such as a preview, writes no grant."""

from datetime import date

from leaveapp.accounting import grants
from leaveapp.accounting.balances import Pot, stored_pots
from leaveapp.models import Grant, Leave, LeaveType
from leaveapp.worktime.working_time import WorkingTime


def pots_for(leave: Leave, kind: LeaveType, first: date, last: date, until: date) -> list[Pot]:
    """Those valid from `first` to `until`, in the order of use, with each period granted that is due by `last`."""
    employee, work = leave.employee, WorkingTime(leave.employee)
    if not leave._state.adding:
        grants.make_between(employee, work, kind, first, last)
        return stored_pots(employee, [kind], first, until)
    pots = stored_pots(employee, [kind], first, until)
    for due in grants.missing_between(employee, work, kind, first, last):
        # The id tells these apart in a mapping, and could never be stored.
        grant = Grant(id=f"{kind.code}:{due.key}", employee=employee, leave_type=kind, key=due.key)
        grant.valid_from, grant.valid_until = due.valid_from, due.valid_until
        pots.append(Pot(grant, due.valid_from, due.valid_until, due.hours))
    return sorted(pots, key=lambda pot: (pot.valid_until, not (pot.grant and pot.grant.is_carried), pot.valid_from))
