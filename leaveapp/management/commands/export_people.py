from typing import Any

from leaveapp.exchange import people_columns, writing
from leaveapp.management.file_commands import FileCommand


class Command(FileCommand):
    help = "Print everyone who has not left as UTF-8 CSV, in the columns that import_people reads."

    def handle(self, *args: Any, **options: Any) -> None:
        self.migrate_if_needed()
        self.print_csv(writing.as_csv(people_columns.exported()))
