import signal
import threading

from leaveapp.project import scheduler, shared_settings
from leaveapp.project.operations import heartbeats
from leaveapp.project.service_command import ServiceCommand


class Command(ServiceCommand):
    help = "Run the sweeps: mail, reminders, expiry, grants, and turns that a lost message or a dead worker left."

    def serve(self) -> None:
        # Each sweep is a transaction that can run again, so stopping needs no wait.
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda _number, _frame: stop.set())
        scheduler.start_threads()
        heartbeats.start("scheduler")
        self.stdout.write("The scheduler is running.")
        self.stdout.flush()
        while not stop.wait(1):
            shared_settings.load()
