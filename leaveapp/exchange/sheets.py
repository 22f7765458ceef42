"""From the bytes of a CSV file or an Excel workbook to numbered lines of cells."""

import csv
import io
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import from_excel

from approvals.base.refusals import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNZIPPED_BYTES = 30 * MEGABYTE
MAX_ROWS = 20_000
# Excel's own limit.
MAX_COLUMNS = 16_384
# Of a sheet, with the empty ones to the left of each row's last.
MAX_CELLS = 20_000_000
# Titles and notes that may stand above the header.
MAX_TITLE_ROWS = 30
LAST_EXCEL_ROW = 1_048_576
LAST_EXCEL_DAY = 2_958_465
# Formats built into a Chinese Excel, such as 112/3/1. A file gives only their numbers, which openpyxl does not know.
EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
DELIMITERS = ",;\t"

# The row's number as a spreadsheet shows it, and its cells by place, from 0. Empty rows are left out.
Cells = dict[int, object]
Line = tuple[int, Cells]


@dataclass(frozen=True)
class Unreadable:
    """A cell with no value to take. It matters only in a column that is imported."""

    why: str


@dataclass(frozen=True)
class Reading:
    lines: Iterator[Line]
    # Empty for text.
    sheet: str = ""
    is_hidden: bool = False


def readings(content: bytes) -> list[Reading]:
    """Each way to read the file: a workbook by each of its sheets, and text by each delimiter."""
    if len(content) > MAX_BYTES:
        raise Refusal(_("The file is larger than %(most)s MB. Split it.") % {"most": MAX_BYTES // MEGABYTE})
    if content.startswith(b"PK\x03\x04"):
        return _sheets(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(_("This is an old .xls workbook, or it has a password. Save it as .xlsx, with no password."))
    text = _text(content)
    return [Reading(_delimited(text, delimiter)) for delimiter in DELIMITERS]


def too_many_rows(most: int) -> Refusal:
    return Refusal(_("The file has more than %(most)s rows. Split it.") % {"most": f"{most:,}"})


def _text(content: bytes) -> str:
    message = _("The file is not UTF-8 text (see line %(line)s). In Excel, save it as “CSV UTF-8” or as .xlsx.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(message % {"line": error.object.count(b"\n", 0, error.start) + 1}) from error
    if "\0" in text:
        raise Refusal(message % {"line": text.count("\n", 0, text.index("\0")) + 1})
    return text


def _delimited(text: str, delimiter: str) -> Iterator[Line]:
    # Not by tablib, which drops empty lines and so the row numbers, and fails on rows wider than a title.
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(rows, 1):
            if len(cells) > MAX_COLUMNS:
                message = _("Row %(row)s has more than %(most)s columns. Copy just the table into a new file.")
                raise Refusal(message % {"row": number, "most": f"{MAX_COLUMNS:,}"})
            if "".join(cells).strip():
                # The last cell stays even if it is empty, as it shows how wide the header is.
                yield number, {place: cell for place, cell in enumerate(cells) if cell or place == len(cells) - 1}
    except csv.Error as error:
        message = _("Row %(row)s has a quotation mark that does not enclose a whole cell. Mend or remove it.")
        raise Refusal(message % {"row": number + 1}) from error


def _sheets(content: bytes) -> list[Reading]:
    try:
        if sum(member.file_size for member in ZipFile(io.BytesIO(content)).infolist()) > MAX_UNZIPPED_BYTES:
            message = _("The workbook unpacks to more than %(most)s MB. Copy just the table into a new one.")
            raise Refusal(message % {"most": MAX_UNZIPPED_BYTES // MEGABYTE})
        with warnings.catch_warnings(action="ignore"):
            results = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            as_written = load_workbook(io.BytesIO(content), read_only=True)
            found = []
            for sheet in results.worksheets:
                if sheet.sheet_state != "visible":
                    found.append(Reading(iter([]), sheet.title, is_hidden=True))
                elif rows := _filled_rows(sheet, as_written[sheet.title]):
                    _fill_merged_cells(sheet, rows)
                    found.append(Reading(iter(rows.items()), sheet.title))
    except Refusal:
        raise
    # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, each with errors of its own.
    except Exception as error:
        raise Refusal(_("The file is damaged, or is no Excel workbook. Save it again as .xlsx or CSV.")) from error
    return found


def _filled_rows(results: Any, as_written: Any) -> dict[int, Cells]:
    # A workbook that a program wrote has formulas and no results. They must not pass for empty cells.
    unsaved = Unreadable(_("The cell is a formula with no saved result. Open the file in Excel and save it."))
    rows = {}
    for (number, cells), (_same, formulas) in zip(_stored_rows(results), _stored_rows(as_written), strict=True):
        values: Cells = {cell.column - 1: unsaved for cell in formulas if cell.data_type == "f"}
        values |= {cell.column - 1: value for cell in cells if (value := _value(cell)) is not None}
        if any(str(value).strip() for value in values.values()):
            rows[number] = values
        if len(rows) > MAX_ROWS + MAX_TITLE_ROWS:
            raise too_many_rows(MAX_ROWS)
    return rows


def _stored_rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    # The size that a sheet states may be smaller than the sheet.
    sheet.reset_dimensions()
    seen = 0
    for number, cells in enumerate(sheet.iter_rows(max_row=LAST_EXCEL_ROW), 1):
        if (seen := seen + len(cells)) > MAX_CELLS:
            message = _("The sheet %(sheet)s spans more than %(most)s cells. Copy just the table into a new file.")
            raise Refusal(message % {"sheet": sheet.title, "most": f"{MAX_CELLS:,}"})
        if cells:
            yield number, [cell for cell in cells if cell is not EMPTY_CELL]


def _value(cell: Any) -> object:
    if cell.value is None:
        # A formula whose saved result is empty text, as against one with no saved result.
        return "" if cell.data_type == "str" else None
    if cell.data_type == "e":
        return Unreadable(_("The cell shows the error %(error)s. Mend its formula.") % {"error": cell.value})
    if cell.data_type == "n" and cell.style_array.numFmtId in EAST_ASIAN_DATES and 0 < cell.value <= LAST_EXCEL_DAY:
        return from_excel(cell.value, cell.parent.parent.epoch)
    if type(cell.value) is int and set(cell.number_format) == {"0"}:
        # Excel shows 12 as 0012 under the format 0000, and that is the id that HR sees.
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def _fill_merged_cells(sheet: Any, rows: dict[int, Cells]) -> None:
    """A department merged down over its people is stored in the top row only, but is meant for each of them."""
    # openpyxl tells of merged cells only when it holds the whole sheet in memory.
    with sheet._get_source() as source:
        merged = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', source.read())
    numbers = sorted(rows)
    for letters, first, last in merged:
        column, top, bottom = column_index_from_string(letters.decode()), int(first), int(last)
        if column - 1 in rows.get(top, {}):
            for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                rows[number][column - 1] = rows[top][column - 1]
