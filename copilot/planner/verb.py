"""What a verb declares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from copilot.language.parsing import ParsedMessage

if TYPE_CHECKING:
    from copilot.planner.execution import Run
    from copilot.planner.steps import PlanStep

NOT_SAID = "?"
# How a verb's days are read. "beside" puts "Thursday" in the week under discussion, and "past" looks back.
Reading = Literal["ahead", "beside", "past"]


@dataclass(frozen=True)
class Argument:
    """The values that one argument may take for one message."""

    name: str
    words: Sequence[str] = ()
    """Mentions in the message. They are written in quotes."""
    codes: Sequence[str] = ()
    """Written bare, like `me` or `annual`."""
    is_optional: bool = False
    takes_quote: bool = False
    """Any stretch of the message will do too."""
    takes_any_text: bool = False


@dataclass(frozen=True)
class Verb:
    name: str
    purpose: str
    """Its line in the prompt."""
    examples: Sequence[tuple[str, str]]
    """Messages, each with its plan. They are in the prompt, so each costs time when the model is first loaded."""
    handler: Callable[["Run", "PlanStep"], None]
    arguments: Callable[[ParsedMessage], list[Argument]] = lambda parsed: []
    is_offered: Callable[[ParsedMessage], bool] = lambda parsed: True
    stands_alone: bool = False
    """No other action can share its plan."""
    reading: Reading = "ahead"
