import hashlib
import math
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from copilot.training import runs
from copilot.training.datafile import read_lessons
from copilot.training.problems import require_training_extra

DEFAULT_BASE = "HuggingFaceTB/SmolLM2-135M-Instruct"


def amount(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ArgumentTypeError("must be above 0")
    return float(text)


def count(text: str) -> int:
    return int(amount(str(int(text))))


class Command(BaseCommand):
    help = "Fine-tune a model with LoRA on the output of build_dataset. Repeat the command to resume it."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("data", type=Path, metavar="DATA.jsonl")
        parser.add_argument("--base", default=DEFAULT_BASE, metavar="MODEL", help="a hub name or a folder")
        parser.add_argument("--out", type=Path, required=True, metavar="DIR")
        parser.add_argument("--epochs", type=amount, default=2)
        parser.add_argument("--max-steps", type=count, metavar="N", help="in place of --epochs")
        parser.add_argument("--batch-size", type=count, default=8, metavar="N", help="for each GPU")
        parser.add_argument("--learning-rate", type=amount, default=0.001)
        parser.add_argument("--rank", type=count, default=16)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--save-every", type=count, default=50, metavar="STEPS", help="a kill loses no more")

    def handle(self, *args: Any, data: Path, out: Path, base: str, save_every: int, **options: Any) -> None:
        if not 0 <= options["seed"] < 2**32:
            raise CommandError(f"--seed must be from 0 to {2**32 - 1}.")
        lessons = read_lessons(data)
        with data.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        base = str(Path(base).resolve()) if Path(base).is_dir() else base
        run = runs.begun_or_new(out, runs.Recipe.model_validate(options | {"base": base, "data_sha256": digest}))
        if not run.outcome:
            require_training_extra()
            from copilot.training import tuning

            self.stdout.write(f"{len(lessons.train)} lessons to train on, and {len(lessons.validation)} to validate.")
            try:
                tuning.train(run, lessons, out, save_every, self.stdout.write)
            except KeyboardInterrupt:
                raise CommandError("Interrupted. The same command resumes the run.", returncode=130) from None
        # Of several processes, only the first has the outcome.
        if outcome := run.outcome:
            first, last = outcome.losses[0][1], outcome.losses[-1][1]
            self.stdout.write(f"In {outcome.steps} steps the loss went from {first:.3f} to {last:.3f}: {out}/loss.png")
            self.stdout.write(f"Next: manage.py export_model {out} --out DIR2")
