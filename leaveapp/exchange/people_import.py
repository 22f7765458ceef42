"""Adds and changes people from a file. Nobody is removed for being absent from it."""

import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals import wording
from approvals.actor import Actor
from approvals.refusals import Refusal
from leaveapp.actions import people
from leaveapp.exchange import reporting_lines, sheets
from leaveapp.exchange.employee_ids import KnownIds
from leaveapp.exchange.importer import Importer
from leaveapp.exchange.people_columns import COLUMNS, values_of, written
from leaveapp.exchange.tables import Row
from leaveapp.models import Employee
from leaveapp.onboarding import renumbering

LONGEST_CYCLE_SHOWN = 6
Stored = dict[str, Employee]


def _apply(actor: Actor | None, rows: list[Row]) -> None:
    named = [row for row in rows if "email" in row.values and "employee_id" in row.values]
    former_ids = renumbering.follow_list(actor, {row.values["email"].casefold(): row.employee_id for row in named})
    # Locked in one order and all at once, so that nobody's manager changes between the check and the write.
    locked = Employee.objects.select_for_update(of=["self"], no_key=True).select_related("user").order_by("id")
    stored = {each.id: each for each in locked}
    by_id = _check_ids(rows, stored)
    accounts = _check_addresses(rows, stored)
    managers = {each.id: each.manager_id for each in stored.values()}
    managers |= {person: row.values.get("manager_id") for person, row in by_id.items()}
    _check_managers(by_id, managers, stored)
    if any(row.problems for row in rows):
        return

    newcomers, one_by_one = [], []
    # From the top, so that no half-made change looks like a cycle.
    for row in (by_id[person] for person in reporting_lines.from_the_top(managers) if person in by_id):
        row.is_new = row.employee_id not in stored
        row.effect = _described(row) if row.is_new else _differences(row, stored[row.employee_id])
        if former := former_ids.get(row.employee_id):
            row.effect = wording.listed([*filter(None, [f"employee_id: {former} → {row.employee_id}", row.effect])])
        if row.is_new and row.number not in accounts:
            newcomers.append(_filled(Employee(id=row.employee_id, user=_new_account()), row))
        elif row.effect:
            one_by_one.append(row)
    people.add_employees(actor, newcomers)
    for row in one_by_one:
        employee = stored.get(row.employee_id) or Employee(id=row.employee_id, user=accounts[row.number])
        try:
            people.save_employee(actor, _filled(employee, row))
        except Refusal as refusal:
            row.refuse(None, refusal.message)
        except Employee.DoesNotExist:
            row.refuse("manager_id", _("The manager's own row must be mended first."))


def _check_ids(rows: list[Row], stored: Stored) -> dict[str, Row]:
    known = KnownIds(stored)
    by_id: dict[str, Row] = {}
    first_use: dict[str, Row] = {}
    for row in rows:
        if "employee_id" not in row.values:
            continue
        by_id.setdefault(row.employee_id, row)
        first = first_use.setdefault(row.employee_id if row.employee_id in known else row.employee_id.casefold(), row)
        if first is not row:
            message = _("Row %(row)s has the same id. Remove one of them, or correct its id.")
            row.refuse("employee_id", message % {"row": first.number})
        elif why := known.near_miss(row.employee_id):
            row.refuse("employee_id", why)
    return by_id


def _check_addresses(rows: list[Row], stored: Stored) -> dict[int, User]:
    """Returns, by row number, the accounts with no employee that newcomers take over, such as the first admin's."""
    employee_of = {each.user_id: each.id for each in stored.values()}
    users = list(User.objects.all())
    holders = {user.email.casefold(): user for user in users} | {user.username.casefold(): user for user in users}
    first_use: dict[str, Row] = {}
    taken_over: dict[User, int] = {}
    for row in rows:
        if not (address := row.values.get("email", "").casefold()):
            continue
        first, holder, own = first_use.setdefault(address, row), holders.get(address), stored.get(row.employee_id)
        if first is not row:
            message = _("Row %(row)s has the same address. Each person needs their own.")
            row.refuse("email", message % {"row": first.number})
        elif holder is None or (own and (holder == own.user or address == own.user.email.casefold())):
            continue
        elif own or holder.pk in employee_of or holder in taken_over or not holder.is_active:
            message = _("%(holder)s has that address already. Give another, or change theirs first.")
            row.refuse("email", message % {"holder": employee_of.get(holder.pk, holder.username)})
        else:
            taken_over[holder] = row.number
    return {number: user for user, number in taken_over.items()}


def _check_managers(by_id: dict[str, Row], managers: reporting_lines.Managers, stored: Stored) -> None:
    known = KnownIds(managers)
    for person, row in by_id.items():
        manager = managers[person]
        if manager is None or (person in stored and stored[person].manager_id == manager):
            continue
        if manager not in known:
            row.refuse("manager_id", known.why_unknown(manager))
        elif manager in stored and not stored[manager].user.is_active:
            row.refuse("manager_id", _("%(name)s no longer works here.") % {"name": stored[manager].name})
    for cycle in reporting_lines.cycles(managers):
        shown = cycle if len(cycle) <= LONGEST_CYCLE_SHOWN else [*cycle[:LONGEST_CYCLE_SHOWN], "…"]
        message = _("This makes a reporting cycle: %(cycle)s. Change one of these managers.")
        for person in filter(by_id.__contains__, cycle):
            by_id[person].refuse("manager_id", message % {"cycle": " → ".join([*shown, cycle[0]])})


def _new_account() -> User:
    # What `set_unusable_password` stores, without its call to the system for each character.
    return User(password=UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20))


def _filled(employee: Employee, row: Row) -> Employee:
    user, address = employee.user, row.values["email"]
    # Someone who signs in with a name of their own keeps it.
    if user.username.casefold() == user.email.casefold() and user.email != address:
        user.username = address
    user.email = address
    for name in row.values.keys() - {"employee_id", "email"}:
        setattr(employee, name, row.values[name])
    return employee


def _described(row: Row) -> str:
    shown = [row.values[name] for name in ("name", "email", "department", "hire_date")]
    if manager := row.values["manager_id"]:
        shown.append(_("reports to %(manager)s") % {"manager": manager})
    if row.values.get("is_hr"):
        shown.append(_("HR"))
    return wording.listed([str(value) for value in shown if value])


def _differences(row: Row, employee: Employee) -> str:
    return wording.listed(
        [
            f"{name}: {written(old) or '–'} → {written(row.values[name]) or '–'}"
            for name, old in values_of(employee).items()
            if row.values.get(name, old) != old
        ]
    )


PEOPLE = Importer(
    "people",
    gettext_lazy("Import people"),
    gettext_lazy("Adds new people and updates those on record. Nobody is removed, and nobody gets a mail yet."),
    COLUMNS,
    sheets.MOST_ROWS,
    _apply,
    not_for_demo=gettext_lazy(
        "This is a demo database, whose passwords everyone knows. For real people, set LEAVE_DATA_DIR to a new folder."
    ),
)
