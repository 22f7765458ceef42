"""What goes into the local model and what comes out. Importable without the `local` extra."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    text: str
    has_markers: bool = False
    """Whether tags like <tool_call> in `text` are the model's own tokens. Never so in the product's own prompts."""


@dataclass(frozen=True)
class Generation:
    text: str
    prompt_tokens: int
    cached_tokens: int
    """How many of `prompt_tokens` did not have to be read again."""
    written_tokens: int
    """Tokens in `text`, whether the model chose them or the grammar forced them."""
    seconds: float
    """The call's own time, without its wait for other calls."""
    finished: bool
    """False if `max_tokens` or `should_stop` cut the text short."""
