"""Text to tokens and back."""

import ctypes
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

import llama_cpp


class Vocabulary:
    def __init__(self, vocab: llama_cpp.llama_vocab_p) -> None:
        self._vocab = vocab
        self.markers: dict[str, int] = {}
        """Tokens that give a chat its structure, such as <|im_end|> and <think>."""
        self.end_tokens: list[int] = []
        for token in range(llama_cpp.llama_vocab_n_tokens(vocab)):
            kind = llama_cpp.llama_vocab_get_attr(vocab, token)
            if kind & (llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED):
                text = self.decode([token])
                if text and (kind & llama_cpp.LLAMA_TOKEN_ATTR_CONTROL or text[0] + text[-1] == "<>"):
                    self.markers[text] = token
                if llama_cpp.llama_vocab_is_eog(vocab, token):
                    self.end_tokens.append(token)
        self.begin_token: int = llama_cpp.llama_vocab_bos(vocab)
        self.end_token: int = llama_cpp.llama_vocab_eos(vocab)
        if self.end_token not in self.end_tokens:
            self.end_tokens.append(self.end_token)
        self.wants_begin_token: bool = llama_cpp.llama_vocab_get_add_bos(vocab)
        self.marker_pattern = "|".join(map(re.escape, sorted(self.markers, key=len, reverse=True))) or "(?!)"
        self._marker = re.compile(self.marker_pattern)
        # Every call repeats the same example turns.
        self._tokenize_once = lru_cache(maxsize=1024)(self._tokenize)

    def encode(self, text: str) -> list[int]:
        """Never yields a marker, whatever the text spells."""
        # llama.cpp matches added tokens like <think> even when told not to parse special ones, so cut through each.
        cuts = [0, *(match.start() + 1 for match in self._marker.finditer(text)), len(text)]
        return [token for start, end in pairwise(cuts) for token in self._tokenize_once(text[start:end])]

    def decode(self, tokens: Iterable[int]) -> str:
        buffer = ctypes.create_string_buffer(1024)
        text = b""
        for token in tokens:
            length = llama_cpp.llama_token_to_piece(self._vocab, token, buffer, len(buffer), 0, True)
            text += buffer.raw[: max(length, 0)]
        # Text that was cut short may end inside a character.
        return text.decode(errors="ignore")

    def _tokenize(self, text: str) -> tuple[int, ...]:
        data = text.encode(errors="replace")
        # At worst a token for each byte, and a SentencePiece space takes three.
        tokens = (llama_cpp.llama_token * (3 * len(data) + 3))()
        count = llama_cpp.llama_tokenize(self._vocab, data, len(data), tokens, len(tokens), False, False)
        return tuple(tokens[:count])
