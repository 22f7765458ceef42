"""Holds one answer to a grammar, and says which tokens need no model to choose them."""

import numpy as np
from llguidance import LLMatcher, LLTokenizer
from numpy.typing import NDArray

from copilot.backends.errors import ModelNonsense


class Constraint:
    def __init__(self, tokenizer: LLTokenizer, grammar: str) -> None:
        self._tokenizer = tokenizer
        self._matcher = LLMatcher(tokenizer, LLMatcher.grammar_from_lark(grammar), log_level=0)
        if self._matcher.is_error():
            raise ValueError(f"Invalid grammar: {self._matcher.get_error()}")

    @property
    def complete(self) -> bool:
        return self._matcher.is_stopped()

    def take_forced(self) -> list[int]:
        """Consumes the tokens that are the only way on."""
        if self.complete:
            return []
        tokens = self._ending() or self._matcher.compute_ff_tokens()
        self._consume(tokens)
        return tokens

    def take_best(self, scores: NDArray[np.float32]) -> int:
        allowed = np.frombuffer(self._matcher.compute_logit_bias(), dtype=np.uint8)[: len(scores)]
        token = int(np.where(allowed, scores, -np.inf).argmax())
        self._consume([token])
        return token

    def _ending(self) -> list[int]:
        """The rest of the answer, if all of it is forced. llguidance may hold back text that splits two ways."""
        tokens = self._tokenizer.tokenize_bytes(self._matcher.compute_ff_bytes())
        if not tokens:
            return []
        trial = self._matcher.deep_copy()
        return tokens if trial.consume_tokens(tokens) and trial.is_stopped() and not trial.is_error() else []

    def _consume(self, tokens: list[int]) -> None:
        if tokens:
            self._matcher.consume_tokens(tokens)
        if self._matcher.is_error():
            reason = self._matcher.get_error().partition("\n")[0]
            raise ModelNonsense(f"The answer could not be held to its grammar: {reason}")
