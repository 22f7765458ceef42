from leaveapp.exchange.people_import import PEOPLE
from leaveapp.management.file_commands import ImportCommand


class Command(ImportCommand):
    help = "Add and update people. If any row is bad, each bad one is named and nothing is imported."
    importer = PEOPLE
