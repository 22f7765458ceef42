"""The hours that a leave can draw on. One that is not stored yet, such as a preview, writes no grant."""

from datetime import date

from leaveapp.accounting import grants
from leaveapp.accounting.balances import GrantBalance, stored_grant_balances
from leaveapp.models import Grant, Leave, LeaveType
from leaveapp.worktime.working_time import WorkingTime


def grant_balances_for(leave: Leave, kind: LeaveType, first: date, last: date, until: date) -> list[GrantBalance]:
    """Those valid from `first` to `until`, in the order of use, with each period granted that is due by `last`."""
    employee, work = leave.employee, WorkingTime(leave.employee)
    if not leave._state.adding:
        grants.make_between(employee, work, kind, first, last)
        return stored_grant_balances(employee, [kind], first, until)
    grant_balances = stored_grant_balances(employee, [kind], first, until)
    for due in grants.missing_between(employee, work, kind, first, last):
        # The id tells these apart in a mapping, and could never be stored.
        grant = Grant(id=f"{kind.code}:{due.key}", employee=employee, leave_type=kind, key=due.key)
        grant.valid_from, grant.valid_until = due.valid_from, due.valid_until
        grant_balances.append(GrantBalance(grant, due.valid_from, due.valid_until, due.hours))
    return sorted(
        grant_balances,
        key=lambda grant_balance: (
            grant_balance.valid_until,
            not (grant_balance.grant and grant_balance.grant.is_carried),
            grant_balance.valid_from,
        ),
    )
