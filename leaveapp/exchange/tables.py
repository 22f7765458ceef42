"""Finds the header in a file, and reads each row under it into named values."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from approvals import wording
from approvals.refusals import Refusal
from leaveapp.exchange import cells, sheets
from leaveapp.exchange.sheets import Line, Unreadable


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    chinese: str
    read: Callable[[object], Any]
    explanation: StrOrPromise
    also_called: tuple[str, ...] = ()
    is_optional: bool = False
    may_be_empty: bool = False
    # What an empty cell stands for.
    empty: object = None

    @property
    def keywords(self) -> set[str]:
        return {cells.keyword(name) for name in (self.name, self.chinese, *self.also_called)}


@dataclass
class Row:
    number: int
    # As written, so that a row can be named even when its id is at fault.
    employee_id: str
    # Has no entry for a column that the file lacks, nor for a cell at fault.
    values: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    is_new: bool = False
    # What importing it does, in words. Empty if it is on record already.
    effect: str = ""

    def refuse(self, column: str | None, why: str) -> None:
        self.problems.append(f"{column}: {why}" if column else why)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    ignored_columns: list[str]


@dataclass(frozen=True)
class _Header:
    titles: list[str]
    # Where each known column stands.
    places: dict[int, Column]
    below: Iterator[Line]

    def lacks(self, columns: Sequence[Column]) -> list[Column]:
        return [column for column in columns if not column.is_optional and column not in self.places.values()]


def read(content: bytes, columns: Sequence[Column], most_rows: int) -> Table:
    header = _choose_header(sheets.readings(content), columns)
    lines = list(islice(header.below, most_rows + 1))
    if len(lines) > most_rows:
        raise sheets.too_many_rows(most_rows)
    ignored = [title for place, title in enumerate(header.titles) if title and place not in header.places]
    return Table([_row(number, row, header) for number, row in lines], ignored)


def _choose_header(readings: dict[str, Iterator[Line]], columns: Sequence[Column]) -> _Header:
    found, failures = {}, []
    for name, lines in readings.items():
        try:
            found[name] = _best_header(lines, columns)
        except Refusal as failure:
            # Quoted cells look broken under the wrong delimiter.
            failures.append(failure)
    complete = {name: header for name, header in found.items() if not header.lacks(columns)}
    if len(complete) > 1:
        message = _("More than one sheet has these columns: %(sheets)s. Put the rows on one, or hide the others.")
        raise Refusal(message % {"sheets": wording.listed(list(complete))})
    if not complete:
        closest = max(found.values(), key=lambda header: len(header.places), default=_Header([], {}, iter([])))
        if failures and not closest.places:
            raise failures[0]
        missing = wording.listed([f"{column.name} ({column.chinese})" for column in closest.lacks(columns)])
        raise Refusal(_("These columns are missing: %(columns)s. Add them to the header row.") % {"columns": missing})
    [header] = complete.values()
    names = [column.name for column in header.places.values()]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal(_("Two columns stand for %(column)s. Remove or rename one.") % {"column": twice})
    return header


def _best_header(lines: Iterator[Line], columns: Sequence[Column]) -> _Header:
    known = {keyword: column for column in columns for keyword in column.keywords}
    best = _Header([], {}, lines)
    for _number, row in islice(lines, sheets.MOST_TITLE_ROWS + 1):
        titles = [cells.plain(cell)[:60] for cell in row[: sheets.MOST_COLUMNS]]
        places = {place: column for place, title in enumerate(titles) if (column := _column(title, known))}
        header = _Header(titles, places, lines)
        if not header.lacks(columns):
            return header
        best = max(best, header, key=lambda each: len(each.places))
    return best


def _column(title: str, known: dict[str, Column]) -> Column | None:
    """A title may give its column in both languages, as in “姓名 (Name)”."""
    parts = {known.get(cells.keyword(part)) for part in re.findall(r"[ -~]+|[^ -~]+", title) if cells.keyword(part)}
    return known.get(cells.keyword(title)) or (parts.pop() if len(parts) == 1 else None)


def _row(number: int, line: list[object], header: _Header) -> Row:
    given = {column: line[place] if place < len(line) else None for place, column in header.places.items()}
    written_id = next(cell for column, cell in given.items() if column.name == "employee_id")
    row = Row(number, "" if isinstance(written_id, Unreadable) else cells.plain(written_id)[:30])
    if any(map(cells.text, line[len(header.titles) : sheets.MOST_COLUMNS])):
        row.refuse(None, _("It has more cells than the header. Put quotation marks around text that holds a comma."))
    for column, cell in given.items():
        if isinstance(cell, Unreadable):
            row.refuse(column.name, cell.why)
        elif cells.text(cell):
            try:
                row.values[column.name] = column.read(cell)
            except Refusal as refusal:
                row.refuse(column.name, refusal.message)
        elif column.is_optional or column.may_be_empty:
            row.values[column.name] = column.empty
        else:
            row.refuse(column.name, _("It is empty. Fill it in."))
    row.employee_id = row.values.get("employee_id", row.employee_id)
    return row
