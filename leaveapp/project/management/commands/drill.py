import random
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from leaveapp.project.drill import errands
from leaveapp.project.drill.exercise import PRESSES, Exercise
from leaveapp.project.drill.stand_in import ToolCall, stand_in
from leaveapp.project.drill.throwaway import DrillFailed, Throwaway
from leaveapp.project.drill.verdict import findings


class Command(BaseCommand):
    help = (
        "On a throwaway demo, park approvals from chat turns, answer each four times at once while the server "
        "is killed, and check that each was written once."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--approvals", type=int, default=200)
        parser.add_argument("--kills", type=int, default=10)
        parser.add_argument("--seed", type=int, default=1, help="picks the order of the answers and where kills land")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["approvals"] <= errands.MOST or options["kills"] < 0:
            raise CommandError(f"--approvals is from 1 to {errands.MOST}, and --kills is 0 or more.")
        # So that the server is not left running.
        signal.signal(signal.SIGTERM, lambda *_signal: sys.exit(1))
        calls: dict[str, ToolCall] = {}
        with tempfile.TemporaryDirectory(prefix="leave-drill-") as folder, stand_in(calls) as model_url:
            server = Throwaway(Path(folder), model_url)
            try:
                server.start()
                self.drill(
                    Exercise(server, calls, errands.plan(options["approvals"])), options["kills"], options["seed"]
                )
            except DrillFailed as failure:
                raise CommandError(f"{failure}\nThe server's log ends:\n{server.end_of_log()}") from failure
            finally:
                server.kill()

    def drill(self, exercise: Exercise, kills: int, seed: int) -> None:
        count, began = len(exercise.errands), time.monotonic()
        self.say(f"Parking {count} approvals from chat turns…")
        exercise.park()
        confirmations = sum(errand.kind is errands.FILE for errand in exercise.errands)
        self.say(f"  {confirmations} tool confirmations and {count - confirmations} elicitations wait.")
        self.say(f"Answering each {PRESSES} times at once (seed {seed})…")
        exercise.answer(kills, random.Random(seed))
        exercise.let_turns_end()
        self.say(
            f"  Kills: {exercise.kills}. They cut off {exercise.replies[None]} presses, which were repeated, "
            f"and {exercise.turns_cut_short} running turns.\n"
        )
        found = findings(exercise)
        for each in found:
            self.say(f"{'ok' if each.holds else 'FAILED':7}{each.subject}: {each.found} of {each.wanted}")
        if not all(each.holds for each in found):
            raise DrillFailed("The drill failed.")
        self.say(f"\nThe drill passed in {time.monotonic() - began:.0f} s.")

    def say(self, line: str) -> None:
        self.stdout.write(f"{line}\n")
        self.stdout.flush()
