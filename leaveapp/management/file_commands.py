"""What the commands for files share."""

import io
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from approvals.base.refusals import Refusal
from leaveapp import demo
from leaveapp.exchange import sheets
from leaveapp.exchange.importer import Importer
from leaveapp.project import private_files
from leaveapp.project.company_command import CompanyCommand


class FileCommand(CompanyCommand):
    # The checks load every page and the agent, which takes longer than most imports.
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        # A name that the terminal cannot show must not stop the command.
        if isinstance(stream := self.stdout._out, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        except OSError as error:
            raise CommandError(error) from error

    def print_csv(self, text: str) -> None:
        private_files.protect_redirection(self.stdout)
        # UTF-8 and CSV's own line ends, whatever the terminal's settings.
        if isinstance(stream := self.stdout._out, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", newline="")
        self.stdout.write(text, ending="")


class ImportCommand(FileCommand):
    importer: Importer

    def add_arguments(self, parser: CommandParser) -> None:
        columns = ", ".join(f"[{each.name}]" if each.is_optional else each.name for each in self.importer.columns)
        limits = f"{sheets.MAX_BYTES // sheets.MEGABYTE} MB and {sheets.MAX_ROWS:,} rows"
        parser.add_argument("file", type=Path, help=f"CSV or XLSX of up to {limits}, with the columns {columns}")
        parser.add_argument("--dry-run", action="store_true", help="say what would change, and change nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        with options["file"].open("rb") as file:
            content = file.read(sheets.MAX_BYTES + 1)
        self.migrate_if_needed()
        if self.importer.not_for_demo and demo.is_demo():
            raise CommandError(self.importer.not_for_demo)
        outcome = self.importer.run(None, content, options["dry_run"])
        if outcome.ignored_columns:
            self.stdout.write(f"Columns that are not imported: {', '.join(outcome.ignored_columns)}")
        for left_out in outcome.left_out:
            self.stdout.write(left_out)
        for row in outcome.bad_rows:
            for problem in row.problems:
                self.stderr.write(f"Row {row.number} ({row.employee_id or 'no id'}): {problem}")
        if outcome.bad_rows:
            raise CommandError(outcome.summary)
        if options["dry_run"] or self.importer.lists_changes:
            for row in outcome.changed_rows:
                self.stdout.write(f"Row {row.number} ({row.employee_id}): {row.effect}")
        self.stdout.write(f"{'Dry run, so nothing was saved' if options['dry_run'] else 'Imported'}: {outcome.summary}")
