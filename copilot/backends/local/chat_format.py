"""Lays messages out as the model was trained to see them, with thinking off."""

import re
from collections.abc import Sequence
from typing import Any

from jinja2 import TemplateError
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from copilot.backends.errors import ModelUnavailable
from copilot.backends.local.messages import Message
from copilot.backends.local.vocabulary import Vocabulary

CHATML_ASSISTANT = "<|im_start|>assistant\n"
# Stands for a message's text in the layout, so that only the layout is searched for markers.
SLOT = "\ue000"


class _DatelessFormatter(Jinja2ChatFormatter):
    @staticmethod
    def strftime_now(f: str) -> str:
        """A date at the top of the prompt would discard the cached prefix every midnight."""
        return ""


class ChatFormat:
    def __init__(self, template: str, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._pieces = re.compile(rf"({SLOT}\d+{SLOT}|{vocabulary.marker_pattern})")
        if not template and "<|im_start|>" not in vocabulary.markers:
            raise ModelUnavailable("This model has no chat template. Set COPILOT_MODEL to an instruction-tuned model.")
        begin, end = (
            vocabulary.decode([token]) if token >= 0 else "" for token in (vocabulary.begin_token, vocabulary.end_token)
        )
        try:
            self._formatters = {ask: _DatelessFormatter(template, end, begin, ask) for ask in (False, True)}
            sample = self._render([Message("user", SLOT)], ask_for_reply=True) if template else CHATML_ASSISTANT
        except (TemplateError, ValueError) as error:
            raise ModelUnavailable(f"This model's chat template fails ({error}). Try another GGUF build.") from error
        # ChatML is laid out here: stock templates add a preamble, or rewrite earlier turns and so spoil the cache.
        _, chatml, thinking_off = sample.rpartition(CHATML_ASSISTANT)
        self._assistant_header = chatml + thinking_off if chatml else None

    def tokens(self, messages: Sequence[Message], *, ask_for_reply: bool) -> list[int]:
        texts = {f"{SLOT}{index}{SLOT}": message.text for index, message in enumerate(messages)}
        slots = [each if each.has_markers else Message(each.role, s) for s, each in zip(texts, messages, strict=True)]
        vocabulary = self._vocabulary
        tokens: list[int] = []
        plain = ""
        for piece in self._pieces.split(self._layout(slots, ask_for_reply)):
            if piece in vocabulary.markers:
                tokens += [*vocabulary.encode(plain), vocabulary.markers[piece]]
                plain = ""
            else:
                plain += texts.get(piece, piece)
        tokens += vocabulary.encode(plain)
        if vocabulary.wants_begin_token and tokens[:1] != [vocabulary.begin_token]:
            tokens.insert(0, vocabulary.begin_token)
        return tokens

    def _layout(self, messages: Sequence[Message], ask_for_reply: bool) -> str:
        if header := self._assistant_header:
            headers = {"system": "<|im_start|>system\n", "user": "<|im_start|>user\n", "assistant": header}
            turns = "".join(f"{headers[message.role]}{message.text}<|im_end|>\n" for message in messages)
            return turns + header if ask_for_reply else turns
        try:
            return self._render(messages, ask_for_reply)
        except (TemplateError, ValueError):
            return self._render(_alternating(messages), ask_for_reply)

    def _render(self, messages: Sequence[Message], ask_for_reply: bool) -> str:
        turns: list[Any] = [{"role": message.role, "content": message.text} for message in messages]
        return self._formatters[ask_for_reply](messages=turns, enable_thinking=False).prompt


def _alternating(messages: Sequence[Message]) -> list[Message]:
    """For templates that refuse a system message, or two turns in a row from one side."""
    merged: list[Message] = []
    for message in messages:
        turn = Message("assistant" if message.role == "assistant" else "user", message.text)
        if merged and merged[-1].role == turn.role:
            turn = Message(turn.role, f"{merged.pop().text}\n\n{turn.text}")
        merged.append(turn)
    return merged
