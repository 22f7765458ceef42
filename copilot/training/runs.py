"""A training run's folder: the settings that it began with, and how far it got."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from copilot.training.problems import TrainingProblem

FILE = "run.json"


class Recipe(BaseModel, frozen=True):
    """All that decides the result. A run is resumed only with the same recipe."""

    base: str
    data_sha256: str
    epochs: float
    max_steps: int | None
    batch_size: int
    learning_rate: float
    rank: int
    seed: int


class TrainingResult(BaseModel):
    steps: int
    lessons: int
    recorded_conversations: int
    generated_conversations: int
    losses: list[tuple[int, float]]
    validation_losses: list[tuple[int, float]]


class TrainingRun(BaseModel):
    recipe: Recipe
    outcome: TrainingResult | None = None

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f"{FILE}.partial"
        partial.write_text(self.model_dump_json(indent=1), encoding="utf-8")
        partial.replace(folder / FILE)


def read(folder: Path) -> TrainingRun:
    try:
        return TrainingRun.model_validate_json((folder / FILE).read_bytes())
    except (OSError, ValidationError):
        raise TrainingProblem(f"{folder} has no readable {FILE}, so it is not the --out of `train`.") from None


def begun_or_new(folder: Path, recipe: Recipe) -> TrainingRun:
    if not (folder / FILE).exists():
        if folder.is_dir() and any(each.name != f"{FILE}.partial" for each in folder.iterdir()):
            raise TrainingProblem(f"{folder} holds other files. Choose a new or empty folder for --out.")
        return TrainingRun(recipe=recipe)
    run = read(folder)
    if differences := [name for name, value in recipe if getattr(run.recipe, name) != value]:
        what = ", ".join(differences).replace("data_sha256", "data").replace("_", " ")
        raise TrainingProblem(
            f"{folder} holds a run that differs in: {what}. Repeat its command, or choose a new --out."
        )
    return run


def last_whole_checkpoint(folder: Path) -> Path | None:
    """The trainer writes its state last, so a checkpoint that a kill cut short has none that ends."""
    states = sorted(folder.glob("checkpoint-*/trainer_state.json"), key=lambda each: int(each.parent.name[11:]))
    return next((each.parent for each in reversed(states) if each.read_bytes().rstrip(b"\n").endswith(b"\n}")), None)
