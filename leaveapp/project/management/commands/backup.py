from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from leaveapp.project.operations import backups, database


class Command(BaseCommand):
    help = "Write the database, as of one moment, and the attachments to a ZIP file. The site may keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.zip")

    def handle(self, *args: Any, **options: Any) -> None:
        database.require_reachable()
        try:
            contents = backups.write(options["file"])
        except (backups.BadBackup, OSError) as error:
            raise CommandError(f"No backup was written to {options['file']}: {error}") from error
        if missing := contents.missing_files:
            raise CommandError(
                f"{len(missing):,} attachments, such as {missing[0]}, are not in {settings.DATA_DIR / 'uploads'}. "
                f"Check LEAVE_DATA_DIR. All else is in {backups.incomplete(options['file'])}."
            )
        self.stdout.write(f"Wrote {contents} to {options['file']}.")
