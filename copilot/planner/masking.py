"""A message as a tuned model reads it: what code found is a placeholder, as in `DATE請 TYPE`, and the rest lower case.

The model then learns wording alone, so one example serves every date, type and person. Exported models depend on
every detail here: a change needs a new version in `backends/tuned.py`.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from copilot.agent.noticing import LEAVE_ID, Noticed

FREE_TEXT = ("reason", "text")
# Without these, no text can spell one of the model's control tokens.
_BRACKETS = str.maketrans("<>", "()")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    kind: str
    value: str
    """As an action names it."""
    placeholder: str


class Masked:
    def __init__(self, original: Noticed) -> None:
        self.original = original
        folded = "".join(map(_folded, original.message))
        self.mentions = sorted(_mentions(original, folded), key=lambda each: (each.start, -each.end))
        self._placeholders = {each.value: each.placeholder for each in self.mentions}
        # For each character of the masked text, the stretch of the message that it stands for.
        self._sources: list[tuple[int, int]] = []
        text, at = "", 0
        for mention in [*self.mentions, Mention(len(folded), len(folded), "", "", "")]:
            text += folded[at : mention.start]
            self._sources += [(each, each + 1) for each in range(at, mention.start)]
            shown = f" {mention.placeholder}" if mention.placeholder and text[-1:].strip() else mention.placeholder
            text += shown
            self._sources += [(mention.start, mention.end)] * len(shown)
            at = max(at, mention.end)
        self.noticed = self._masked_values(text)

    def prompt(self, earlier_verb: str, question_is_open: bool) -> str:
        context = "ASKED\n" if question_is_open else f"AFTER {earlier_verb}\n" if earlier_verb else ""
        return context + self.noticed.message

    def hide(self, actions: str) -> str:
        """Actions about the message, as the tuned model should write them. Raises NoSuchForm."""
        lines = []
        for verb, values in map(forms.parse, actions.splitlines()):
            hidden = {
                name: self._hidden_quote(value) if name in FREE_TEXT else self._placeholders.get(value, value)
                for name, value in values.items()
            }
            lines.append(forms.write(verb, hidden, self.noticed))
        return "\n".join(lines)

    def restore(self, actions: str) -> str:
        """Also stands in for the grammar, where a server cannot apply one. Raises NoSuchForm."""
        words = {each.placeholder: each.value for each in reversed(self.mentions)}
        lines = []
        for verb, values in map(forms.parse_strictly, actions.strip().splitlines() or [""]):
            restored = {
                name: self._restored_quote(value) if name in FREE_TEXT else words.get(value, value)
                for name, value in values.items()
            }
            lines.append(forms.write(verb, restored, self.original))
        return "\n".join(lines)

    def _hidden_quote(self, quote: str) -> str:
        start = self.original.message.rfind(quote) if quote != "?" else -1
        if start < 0:
            return ""
        sources = zip(self.noticed.message, self._sources, strict=True)
        return "".join(each for each, (first, end) in sources if first < start + len(quote) and end > start).strip()

    def _restored_quote(self, quote: str) -> str:
        start = self.noticed.message.rfind(quote) if quote not in ("", "?") else -1
        if start < 0:
            return ""
        sources = self._sources[start : start + len(quote)]
        return self.original.message[sources[0][0] : max(end for _first, end in sources)]

    def _masked_values(self, text: str) -> Noticed:
        original, names = self.original, self._placeholders
        return original.model_copy(
            update={
                "message": text,
                "whens": [replace(each, text=names[each.text]) for each in original.whens],
                "types": [each.model_copy(update={"words": names[each.words]}) for each in original.types],
                "people": [each.model_copy(update={"called": names[each.called]}) for each in original.people],
                "leave_ids": [names[each] for each in original.leave_ids if each in names],
            }
        )


def _folded(character: str) -> str:
    """Always one character, so that positions still fit the message."""
    plain = unicodedata.normalize("NFKC", character).lower().translate(_BRACKETS)
    return plain if len(plain) == 1 else character


def _mentions(noticed: Noticed, folded: str) -> Iterator[Mention]:
    for kind, is_rejected in (("OLD", True), ("DATE", False)):
        whens = [each for each in noticed.whens if each.rejected == is_rejected]
        places = [(place, each.text) for each in whens for place in places_of(each, noticed.message, noticed.today)]
        yield from _numbered(kind, ((start, end - start, text, text) for (start, end), text in places))
    yield from _numbered("TYPE", ((each.position, len(each.words), each.words, each.code) for each in noticed.types))
    names = dict.fromkeys(person.called for person in noticed.people)
    yield from _numbered(
        "NAME", ((at, len(name), name, name) for name in names for at in _places(name, noticed.message))
    )
    ids = [(match.start(), len(match[0]), f"LV-{match[1]}") for match in LEAVE_ID.finditer(folded)]
    yield from _numbered("ID", ((start, length, each, each) for start, length, each in ids))


def _places(name: str, message: str) -> list[int]:
    pattern = rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])" if name.isascii() else re.escape(name)
    return [match.start() for match in re.finditer(pattern, message)] or [max(message.find(name), 0)]


def _numbered(kind: str, found: Iterable[tuple[int, int, str, str]]) -> Iterator[Mention]:
    """From start, length, value and meaning. Mentions that mean the same share a placeholder."""
    numbers: dict[str, int] = {}
    for start, length, value, meaning in sorted(found):
        number = numbers.setdefault(meaning, len(numbers) + 1)
        yield Mention(start, start + length, kind, value, kind if number == 1 else f"{kind}{number}")
