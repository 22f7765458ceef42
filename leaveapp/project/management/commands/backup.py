from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from leaveapp.project.company_command import CompanyCommand
from leaveapp.project.operations import backups


class Command(CompanyCommand):
    help = "Write the database, as of one moment, and the attachments to a ZIP file. The site may keep running."
    needs_demo_named = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.zip")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            contents = backups.write(options["file"].resolve())
        except (backups.BadBackup, OSError) as error:
            raise CommandError(f"No backup was written to {options['file']}: {error}") from error
        if missing := contents.missing_files:
            raise CommandError(
                f"{len(missing):,} attachments, such as {missing[0]}, are not in {settings.DATA_DIR / 'uploads'}. "
                f"Check LEAVE_DATA_DIR. All else is in {backups.incomplete(options['file'].resolve())}."
            )
        self.stdout.write(f"Wrote {contents} to {options['file']}.")
