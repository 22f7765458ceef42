"""What all imports share: every row is imported or none is, and a preview is the same run, undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from approvals.actor import Actor
from leaveapp.exchange import sheets, tables
from leaveapp.exchange.tables import Column, Row
from leaveapp.organisation import access


@dataclass(frozen=True)
class ImportResult:
    rows: list[Row]
    ignored_columns: list[str]
    left_out: list[str]

    @property
    def bad_rows(self) -> list[Row]:
        return [row for row in self.rows if row.problems]

    @property
    def changed_rows(self) -> list[Row]:
        return [row for row in self.rows if row.effect]

    @property
    def summary(self) -> str:
        if bad := len(self.bad_rows):
            return _("Nothing was imported. Rows to mend: %(bad)s of %(all)s.") % {"bad": bad, "all": len(self.rows)}
        new, affected = sum(row.is_new for row in self.rows), len(self.changed_rows)
        counts = {"new": new, "changed": affected - new, "same": len(self.rows) - affected}
        return _("%(new)s new, %(changed)s changed, %(same)s unchanged.") % counts


@dataclass(frozen=True)
class Importer:
    slug: str
    title: StrOrPromise
    explanation: StrOrPromise
    columns: Sequence[Column]
    # Can be lower than on the command line: someone waits for the page and other writes wait for the import.
    most_rows_on_page: int
    # Writes the rows, and notes on each its problems or its effect.
    apply: Callable[[Actor | None, list[Row]], None]
    # Why a demo database refuses this import, if it does.
    not_for_demo: StrOrPromise = ""
    # The command has no preview, so it prints each change where the result cannot be read from the file.
    lists_changes: bool = False

    def run(self, actor: Actor | None, content: bytes, dry_run: bool = False) -> ImportResult:
        """`actor` is None on the command line. A file that cannot be read at all raises `Refusal`."""
        if actor:
            access.require_hr(actor)
        table = tables.read(content, self.columns, self.most_rows_on_page if actor else sheets.MAX_ROWS)
        outcome = ImportResult(table.rows, table.ignored_columns, table.left_out)
        with transaction.atomic():
            self.apply(actor, table.rows)
            if dry_run or outcome.bad_rows:
                transaction.set_rollback(True)
        return outcome
