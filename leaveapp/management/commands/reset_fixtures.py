from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from approvals.refusals import Refusal
from leaveapp import demo
from leaveapp.models import Company


class Command(BaseCommand):
    help = "Restore the demo company. Refuses a database that is not a demo."

    def handle(self, *args: Any, **options: Any) -> None:
        if Company._meta.db_table not in connection.introspection.table_names():
            raise CommandError("There is no demo here yet. Run `manage.py up --demo` first.")
        try:
            demo.reset()
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        self.stdout.write("The demo company is restored.")
