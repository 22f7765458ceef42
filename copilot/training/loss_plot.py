from pathlib import Path

from matplotlib.figure import Figure

from copilot.training.runs import TrainingResult


def draw(outcome: TrainingResult, path: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*outcome.losses, strict=True), color="#2b7a78", label="train")
    if outcome.validation_losses:
        axes.plot(*zip(*outcome.validation_losses, strict=True), "o-", color="#c98a2b", label="validation")
    axes.set(xlabel="Step", ylabel="Loss on the assistant's tokens", yscale="log")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=120)
