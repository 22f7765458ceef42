"""The templates in `zh.yaml` and `en.yaml`, and how one becomes a message."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random

import yaml

LANGUAGES = ("zh", "en")
VALIDATION_EVERY = 10
_INNERMOST_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{(\w+)\}")


class NoTemplate(Exception):
    """This split has no template for the request."""


class Wording:
    def __init__(self, language: str) -> None:
        source = yaml.safe_load(files(__package__).joinpath(f"{language}.yaml").read_text(encoding="utf-8"))
        self.language, self.never_kept = language, source["never_kept"]
        self.fillers, self.phrases, self.requests = (
            {name: lines.splitlines() for name, lines in source[section].items()}
            for section in ("fillers", "phrases", "requests")
        )

    def template(self, request: str, split: str, random: Random) -> tuple[str, str]:
        """Its name and its text. No template is in both splits."""
        numbered = [
            (f"{self.language}/{request}/{number}", text)
            for number, text in enumerate(self.requests[request], 1)
            if (number % VALIDATION_EVERY == 0) == (split == "validation")
        ]
        if not numbered:
            raise NoTemplate(request)
        return random.choice(numbered)

    def expand(self, template: str, values: Mapping[str, str], random: Random) -> str:
        def filled(slot: re.Match[str]) -> str:
            if slot[1] in values:
                return values[slot[1]]
            return self.expand(random.choice(self.phrases.get(slot[1]) or self.fillers[slot[1]]), values, random)

        choices = 1
        while choices:
            template, choices = _INNERMOST_CHOICE.subn(lambda each: random.choice(each[1].split("|")), template)
        return _SLOT.sub(filled, template)

    def fragments(self) -> list[str]:
        """The fixed text of requests, with nothing of the fillers."""
        lines = [line for section in (self.phrases, self.requests) for each in section.values() for line in each]
        return [fragment for line in lines for fragment in re.split(r"[(|)]|\{\w+\}", line)]


@cache
def wording_in(language: str) -> Wording:
    return Wording(language)
