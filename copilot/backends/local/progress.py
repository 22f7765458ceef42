"""How far the local model is from answering."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NoReturn

from tqdm import tqdm

Phase = Literal["idle", "downloading", "converting", "loading", "warming", "ready", "failed"]


@dataclass(frozen=True)
class ModelState:
    phase: Phase
    fraction: float | None = None
    detail: str = ""


Report = Callable[[ModelState], None]


@contextmanager
def console_bars() -> Iterator[Report]:
    """Draws one bar for each phase that reports a fraction."""
    bars: dict[Phase, tqdm[NoReturn]] = {}

    def draw(state: ModelState) -> None:
        for phase in bars.keys() - {state.phase}:
            bars.pop(phase).close()
        if state.fraction is None:
            return
        if state.phase not in bars:
            bars[state.phase] = tqdm(
                desc=f"{state.phase.capitalize()} {state.detail}",
                total=100,
                mininterval=1,
                bar_format="{l_bar}{bar}| {elapsed}<{remaining}",
            )
        bar = bars[state.phase]
        bar.update(int(state.fraction * 100) - bar.n)

    try:
        yield draw
    finally:
        for bar in bars.values():
            bar.close()
