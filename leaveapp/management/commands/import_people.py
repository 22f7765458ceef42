from leaveapp.exchange.command_line import ImportCommand
from leaveapp.exchange.people_import import PEOPLE


class Command(ImportCommand):
    help = "Add and update people. If any row is bad, each bad one is named and nothing is imported."
    importer = PEOPLE
