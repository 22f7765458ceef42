"""Opening balances and past leave, from the system that a company used before."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from approvals.actor import Actor
from approvals.base import wording
from approvals.base.refusals import Refusal
from leaveapp.accounting import balances
from leaveapp.actions import importing
from leaveapp.exchange import cells
from leaveapp.exchange.employee_ids import KnownIds
from leaveapp.exchange.importer import Importer
from leaveapp.exchange.people_columns import EMPLOYEE_ID
from leaveapp.exchange.tables import Column, Row
from leaveapp.lifecycle import history
from leaveapp.models import Company, Employee, LeaveType
from leaveapp.models.leaves import TEXT_LIMIT
from leaveapp.worktime.spans import Asked, length
from leaveapp.worktime.working_time import WorkingTime, in_hours

# Each row goes through the ledger. These keep a file within the time that SQLite lets other writes wait.
MAX_BALANCES_ON_PAGE = 500
MAX_LEAVES_ON_PAGE = 250

_PARTS = dict.fromkeys(["morning", "am", "上午"], "morning") | dict.fromkeys(["afternoon", "pm", "下午"], "afternoon")
_WHOLE_DAY: dict[str, str | None] = dict.fromkeys(["day", "whole day", "全天", "整天"])
_LEAVE_TYPE = Column(
    "leave_type", "假別", cells.words(50), gettext_lazy("Its code or name, such as annual or 特休."), ("type",)
)


def _set_balances(actor: Actor | None, rows: list[Row]) -> None:
    first_use: dict[tuple[str, str], Row] = {}
    for row, kind in _with_known_person_and_type(rows):
        given, key = row.values, (row.employee_id, kind.code)
        if (first := first_use.setdefault(key, row)) is not row:
            row.refuse(None, _("Row %(row)s is for the same person and type. Keep one.") % {"row": first.number})
            continue
        with _refusal_noted_on(row):
            figures = given["hours"], given.get("on"), given.get("deferred_hours")
            if opened := importing.set_opening_balance(actor, row.employee_id, kind.code, *figures):
                row.is_new, row.effect = opened.is_new, _described(opened)


def _described(opened: importing.Opened) -> str:
    opening = opened.opening
    hours = [wording.hours(opening.hours)]
    if opening.deferred_hours:
        hours.append(_("%(hours)s deferred") % {"hours": wording.hours(opening.deferred_hours)})
    values = {
        "type": opening.leave_type,
        "hours": wording.listed(hours),
        "day": wording.day(opening.on),
        "before": wording.hours(opened.before),
        "after": wording.hours(opened.after),
    }
    said = _("%(type)s: %(hours)s at the start of %(day)s. Balance today: %(before)s → %(after)s.") % values
    moved = [
        f"{fate.label}: {wording.hours(opened.moved_before[fate])} → {wording.hours(total)}"
        for fate, total in opened.moved.items()
        if total or opened.moved_before[fate]
    ]
    return f"{said} {wording.listed(moved)}".strip()


def _record_leaves(actor: Actor | None, rows: list[Row]) -> None:
    first_use: dict[str, Row] = {}
    added: dict[str, list[tuple[Row, LeaveType]]] = defaultdict(list)
    for row, kind in _with_known_person_and_type(rows):
        given = row.values
        if given.get("hours") is not None and given["hours"] <= 0:
            row.refuse("hours", _("Give more than 0 hours, or leave it empty."))
            continue
        asked = _asked(row)
        with _refusal_noted_on(row):
            reason = given.get("reason") or ""
            leave, row.is_new = importing.record_past_leave(actor, row.employee_id, kind.code, asked, reason)
            if (first := first_use.setdefault(leave.id, row)) is not row:
                row.refuse(None, _("Row %(row)s is the same leave. Keep one.") % {"row": first.number})
            elif row.is_new:
                when = wording.period(*history.local_times(leave))
                row.effect = wording.listed([kind.name, when, wording.hours(leave.hours)])
                added[row.employee_id].append((row, kind))
    for employee_id, own_rows in added.items():
        _add_balances(Employee.objects.get(id=employee_id), own_rows)
    _name_rows_in_place_of_leaves(rows, {leave_id: row for leave_id, row in first_use.items() if row.is_new})


def _add_balances(employee: Employee, rows: list[tuple[Row, LeaveType]]) -> None:
    """Whether a leave comes off today's balance depends on its period and on any opening balance."""
    left = {each.leave_type: each.remaining for each in balances.balances(employee)}
    for row, kind in rows:
        if kind in left:
            values = {"leave": row.effect, "hours": wording.hours(left[kind])}
            row.effect = _("%(leave)s. Balance after the import: %(hours)s.") % values


def _asked(row: Row) -> Asked:
    given = row.values
    asked = Asked(given["start"], given.get("end"), given.get("part"), hours=given.get("hours"))
    if asked.hours and asked.end == asked.start and not isinstance(asked.start, datetime):
        # Other systems write part of a day as the same date twice, and its hours.
        work = WorkingTime(Employee.objects.get(id=row.employee_id))
        if asked.hours < in_hours(length(work.stretches(asked.start))):
            return replace(asked, end=None)
    return asked


def _name_rows_in_place_of_leaves(rows: list[Row], made: dict[str, Row]) -> None:
    """A leave from this very file is undone with the rest, so its id would lead nowhere."""

    def named(found: re.Match[str]) -> str:
        return _("the leave in row %(row)s") % {"row": made[found[0]].number} if found[0] in made else found[0]

    for row in rows:
        row.problems = [re.sub("LV-[0-9a-f]{6}", named, problem) for problem in row.problems]


def _with_known_person_and_type(rows: list[Row]) -> Iterator[tuple[Row, LeaveType]]:
    # Refuses the file as a whole, and not row by row, while there is no company.
    Company.current()
    known = KnownIds(Employee.objects.values_list("id", flat=True))
    kinds = list(LeaveType.objects.filter(is_offered=True))
    names = {name: kind for kind in kinds for name in kind.other_names}
    names |= {name: kind for kind in kinds for name in (kind.name_en, kind.name_zh, kind.code)}
    read_type = cells.choice(names, wording.listed([kind.code for kind in kinds]))
    for row in rows:
        if "employee_id" in row.values and row.employee_id not in known:
            row.refuse("employee_id", known.why_unknown(row.employee_id))
        if "leave_type" not in row.values:
            continue
        try:
            kind = read_type(row.values["leave_type"])
        except Refusal as refusal:
            row.refuse("leave_type", refusal.message)
        if not row.problems:
            yield row, kind


@contextmanager
def _refusal_noted_on(row: Row) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        row.refuse(refusal.field, refusal.message)


BALANCES = Importer(
    "balances",
    gettext_lazy("Import opening balances"),
    gettext_lazy("Sets what each person had left on a day. The difference from the policy becomes a ledger line."),
    [
        EMPLOYEE_ID,
        _LEAVE_TYPE,
        Column(
            "hours",
            "時數",
            cells.hours,
            gettext_lazy("Hours left, not counting deferred ones."),
            ("remaining_hours", "剩餘時數"),
        ),
        Column(
            "deferred_hours",
            "遞延時數",
            cells.hours,
            gettext_lazy("Hours left from the period before. Without this column, they stay as they are."),
            is_optional=True,
            empty=Decimal(0),
        ),
        Column(
            "on",
            "基準日",
            cells.day,
            gettext_lazy(
                "The day at whose start the figures held. Leave from then on is taken off them. "
                "Empty means the day given before, or else the day when tracking began."
            ),
            ("date", "as of", "日期"),
            is_optional=True,
        ),
    ],
    MAX_BALANCES_ON_PAGE,
    _set_balances,
    lists_changes=True,
)
LEAVES = Importer(
    "leaves",
    gettext_lazy("Import past leave"),
    gettext_lazy("Puts leave that is over on record as taken, with no approval and no mail."),
    [
        EMPLOYEE_ID,
        _LEAVE_TYPE,
        Column(
            "start",
            "開始",
            cells.moment,
            gettext_lazy("A date, or a date and time such as 2026-03-02 14:00."),
            ("start date", "from", "date", "開始日", "開始日期", "開始時間", "日期"),
        ),
        Column(
            "end",
            "結束",
            cells.moment,
            gettext_lazy("The last day, or a date and time. Empty for one day."),
            ("end date", "to", "結束日", "結束日期", "結束時間"),
            may_be_empty=True,
        ),
        Column(
            "part",
            "時段",
            cells.choice({**_PARTS, **_WHOLE_DAY}, "morning, afternoon"),
            gettext_lazy("“morning” or “afternoon”, for half a day."),
            is_optional=True,
        ),
        Column(
            "hours",
            "時數",
            cells.hours,
            gettext_lazy("In place of the end. With an end, it must agree with the hours counted."),
            is_optional=True,
        ),
        Column(
            "reason",
            "事由",
            cells.words(TEXT_LIMIT),
            gettext_lazy("May be empty."),
            ("原因",),
            is_optional=True,
        ),
    ],
    MAX_LEAVES_ON_PAGE,
    _record_leaves,
)
