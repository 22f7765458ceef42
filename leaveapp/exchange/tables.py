"""Finds the header in a file, and reads each row under it into named values."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from openpyxl.utils.cell import get_column_letter

from approvals.base import wording
from approvals.base.refusals import Refusal
from leaveapp.exchange import cells, sheets
from leaveapp.exchange.sheets import Cells, Reading, Unreadable

# A row above the header with more cells than this is no title.
MAX_TITLE_CELLS = 2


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
    # A sentence for each other part of the file that is not read.
    left_out: list[str]


@dataclass(frozen=True)
class _Header:
    reading: Reading
    titles: dict[int, str] = field(default_factory=dict)
    # Where each known column stands.
    places: dict[int, Column] = field(default_factory=dict)
    # The numbers of the rows above it that may hold data.
    above: tuple[int, ...] = ()

    def lacks(self, columns: Sequence[Column]) -> list[Column]:
        return [column for column in columns if not column.is_optional and column not in self.places.values()]


def read(content: bytes, columns: Sequence[Column], most_rows: int) -> Table:
    readings = sheets.readings(content)
    header = _choose_header(readings, columns)
    lines = list(islice(header.reading.lines, most_rows + 1))
    if len(lines) > most_rows:
        raise sheets.too_many_rows(most_rows)
    ignored = [title for place, title in header.titles.items() if title and place not in header.places]
    untitled = {
        place for _number, row in lines for place in row if not header.titles.get(place) and cells.text(row[place])
    }
    left_out = {
        _("These sheets are not imported: %(names)s"): [
            each.sheet for each in readings if each.sheet and each is not header.reading
        ],
        _("These columns have no header, and are not imported: %(names)s"): [
            get_column_letter(place + 1) for place in sorted(untitled)
        ],
        _("These rows stand above the header, and are not imported: %(names)s"): list(map(str, header.above)),
    }
    said = [message % {"names": wording.listed(names)} for message, names in left_out.items() if names]
    return Table([_row(number, row, header) for number, row in lines], ignored, said)


def _choose_header(readings: list[Reading], columns: Sequence[Column]) -> _Header:
    found, failures = [], []
    for reading in readings:
        try:
            found.append(_best_header(reading, columns))
        except Refusal as failure:
            # Quoted cells look broken under the wrong delimiter.
            failures.append(failure)
    complete = [header for header in found if not header.lacks(columns)]
    if len(complete) > 1:
        message = _("More than one sheet has these columns: %(sheets)s. Put the rows on one, or hide the others.")
        raise Refusal(message % {"sheets": wording.listed([header.reading.sheet for header in complete])})
    if not complete:
        closest = max(found, key=lambda header: len(header.places), default=_Header(Reading(iter([]))))
        if failures and not closest.places:
            raise failures[0]
        missing = _named(closest.lacks(columns))
        raise Refusal(_("These columns are missing: %(columns)s. Add them to the header row.") % {"columns": missing})
    [header] = complete
    for other in found:
        if other.reading.sheet and len(other.lacks(columns)) == 1 and len(other.titles) == len(header.titles):
            message = _(
                "The sheet %(sheet)s looks like more of the same table, but has no column %(column)s. "
                "Put the rows on one sheet, or hide it."
            )
            raise Refusal(message % {"sheet": other.reading.sheet, "column": _named(other.lacks(columns))})
    names = [column.name for column in header.places.values()]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal(_("Two columns stand for %(column)s. Remove or rename one.") % {"column": twice})
    return header


def _named(columns: list[Column]) -> str:
    return wording.listed([f"{column.name} ({column.chinese})" for column in columns])


def _best_header(reading: Reading, columns: Sequence[Column]) -> _Header:
    known = {keyword: column for column in columns for keyword in column.keywords}
    best = _Header(reading)
    above: list[int] = []
    for number, row in islice(reading.lines, sheets.MAX_TITLE_ROWS + 1):
        titles = {place: "" if isinstance(cell, Unreadable) else cells.plain(cell)[:60] for place, cell in row.items()}
        places = {place: column for place, title in titles.items() if (column := _column(title, known))}
        header = _Header(reading, titles, places, tuple(above))
        if not header.lacks(columns):
            return header
        best = max(best, header, key=lambda each: len(each.places))
        if sum(map(bool, titles.values())) > MAX_TITLE_CELLS:
            above.append(number)
    return best


def _column(title: str, known: dict[str, Column]) -> Column | None:
    """A title may give its column in both languages, as in “姓名 (Name)”."""
    parts = {known.get(cells.keyword(part)) for part in re.findall(r"[ -~]+|[^ -~]+", title) if cells.keyword(part)}
    return known.get(cells.keyword(title)) or (parts.pop() if len(parts) == 1 else None)


def _row(number: int, line: Cells, header: _Header) -> Row:
    given = {column: line.get(place) for place, column in header.places.items()}
    written_id = next(cell for column, cell in given.items() if column.name == "employee_id")
    row = Row(number, "" if isinstance(written_id, Unreadable) else cells.plain(written_id)[:30])
    last = next(reversed(header.titles))
    if not header.reading.sheet and any(cells.text(cell) for place, cell in line.items() if place > last):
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
