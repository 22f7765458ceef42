"""An exported model's folder, and the commands that serve it."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path

from django.template.loader import render_to_string

from copilot.backends import tuned
from copilot.training import chat_template, runs
from copilot.training.problems import TrainingProblem

GGUF = "model.gguf"


@dataclass(frozen=True)
class Export:
    folder: Path
    served_name: str
    run: runs.TrainingRun
    has_gguf: bool

    def how_to_serve(self, folder: Path) -> str:
        context = {"export": self, "folder": shlex.quote(str(folder))}
        return render_to_string("copilot/training/serving.txt", context).strip()

    def write_papers(self) -> None:
        self.run.save(self.folder)
        if self.has_gguf:
            (self.folder / "Modelfile").write_text(chat_template.MODELFILE, encoding="utf-8")
        outcome = self.run.outcome
        context = {"export": self, "recipe": self.run.recipe, "outcome": outcome, "serving": self.how_to_serve(Path())}
        card = render_to_string(
            "copilot/training/model_card.md", context | {"quoted_base": json.dumps(self.run.recipe.base)}
        )
        (self.folder / "README.md").write_text(card, encoding="utf-8")


def read(folder: Path) -> Export:
    try:
        name = json.loads((folder / "config.json").read_bytes())[tuned.CONFIG_KEY]
    except (OSError, ValueError, LookupError, TypeError):
        raise TrainingProblem(f"{folder} is not the --out of `export_model`.") from None
    return Export(folder, name, runs.read(folder), (folder / GGUF).is_file())
