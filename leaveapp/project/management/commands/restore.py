from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError

from leaveapp.project.operations import backups, database


class Command(BaseCommand):
    help = "Load a backup into an empty SQLite or PostgreSQL database, whichever kind it was taken from."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.zip")

    def handle(self, *args: Any, **options: Any) -> None:
        with database.to_itself():
            try:
                contents = backups.restore(options["file"])
            except (backups.BadBackup, OSError, DatabaseError) as error:
                raise CommandError(f"Nothing was restored from {options['file']}: {error}") from error
            call_command("migrate", verbosity=0)
        for name in contents.missing_files:
            self.stderr.write(f"The backup lacks the attachment {name}.")
        self.stdout.write(f"Restored {contents}.")
