"""A command that runs on a database of its own, whatever the installation's settings say."""

import os
import signal
import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError

from copilot.backends.choice import configured

SETTINGS = "leaveapp.project.throwaway_settings"


class ThrowawayCommand(BaseCommand):
    def run_from_argv(self, argv: list[str]) -> None:
        if settings.SETTINGS_MODULE != SETTINGS:
            # The database, the broker and the channel layer are chosen at import, so only a new start changes them all.
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:], f"--settings={SETTINGS}"])
        # Ending by an exception is what removes the folder and prints the results so far.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        if settings.DATABASES["default"]["NAME"] != settings.DATA_DIR / "leave.sqlite3" or (
            settings.SETTINGS_MODULE != SETTINGS
        ):
            raise CommandError("This command erases its database, so it runs only from the command line.")
        try:
            configured()
        except ImproperlyConfigured as error:
            raise CommandError(error) from error
        return super().execute(*args, **options)
