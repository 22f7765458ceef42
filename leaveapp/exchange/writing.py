"""Tables as files for a spreadsheet. What people typed stays text, and is never run as a formula."""

import io
from decimal import Decimal
from typing import Any

import tablib
from defusedcsv import csv
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from tablib.formats._xlsx import XLSXFormat

Cell = str | int | Decimal
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class _Workbook(XLSXFormat):  # type: ignore[misc]
    @classmethod
    def dset_sheet(cls, dataset: tablib.Dataset, ws: Any, freeze_panes: bool = True, escape: bool = False) -> None:
        # tablib's own `escape` cuts the "=" off, which changes the name.
        super().dset_sheet(dataset, ws, freeze_panes)
        for row in ws.iter_rows():
            for cell in row:
                if cell.data_type in ("f", "e"):
                    cell.data_type, cell.quotePrefix = "s", True


def as_csv(table: list[list[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue()


def as_file(table: list[list[Cell]], file_format: str, title: str) -> bytes:
    """The first row is the header."""
    if file_format == "csv":
        # Without the BOM, Excel takes the file for the system's own encoding.
        return as_csv(table).encode("utf-8-sig")
    rows = [[ILLEGAL_CHARACTERS_RE.sub("", cell) if isinstance(cell, str) else cell for cell in row] for row in table]
    return bytes(_Workbook.export_set(tablib.Dataset(*rows[1:], headers=rows[0], title=title), column_width=18))


def download(table: list[list[Cell]], file_format: str, name: str) -> HttpResponse:
    response = HttpResponse(as_file(table, file_format, name), content_type=CONTENT_TYPES[file_format])
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{file_format}") or ""
    return response
