import gc
import os

from django.core.management import execute_from_command_line


def main() -> None:
    # The default of 700 collects many times in each request, and finds next to nothing.
    gc.set_threshold(50_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "leaveapp.project.settings")
    execute_from_command_line()
