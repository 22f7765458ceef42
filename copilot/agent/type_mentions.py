"""The leave types that a message names, or hints at with a word that HR has listed for them."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel

MISSPELLING_LIKENESS = 0.83
RELATIVE = (
    r"小孩|孩子|兒子|女兒|寶寶|小朋友|[媽爸]|[父母]親|家人|老[婆公]|太太|先生|阿[嬤公]|奶奶|爺爺|外[公婆]|[貓狗]"
    r"|\b(?:kid|child|children|son|daughter|baby|toddler|little one|mom|mum|mother|dad|father|parent|wife|husband"
    r"|partner|grand\w+|cat|dog)s?\b"
)
_AFTER_A_RELATIVE = re.compile(rf"(?:{RELATIVE})[^,，.。;；]{{0,20}}$", re.IGNORECASE)
_AS_A_LEAVE = re.compile(r"\S{0,4}?[假休]|[\w ]*?\b(leave|days?|time)\b", re.IGNORECASE)


class TypeMention(BaseModel):
    code: str
    words: str
    position: int
    # False for a symptom or an event, such as "fever" or "funeral", from which the type is only inferred.
    is_outright: bool = True


def types_in(message: str, leave_types: list[dict[str, Any]]) -> list[TypeMention]:
    found: list[TypeMention] = []
    taken: set[int] = set()
    # Longest first: paternity leave is written with the characters of maternity leave inside it.
    for code, name in sorted(_names(leave_types), key=lambda pair: -len(pair[1])):
        pattern = r"[\s_-]?".join(map(re.escape, re.split(r"[\s_]+", name)))
        for match in re.finditer(rf"(?<![a-z]){pattern}s?(?![a-z])" if name.isascii() else pattern, message, re.I):
            if taken.isdisjoint(range(*match.span())):
                taken.update(range(*match.span()))
                outright = _is_outright(code, match[0])
                found.append(TypeMention(code=code, words=match[0], position=match.start(), is_outright=outright))
    found = [mention for mention in found if not _is_a_relatives_illness(mention, message)]
    return sorted(found, key=lambda mention: mention.position) or _misspelt_types(message, leave_types)


def _is_outright(code: str, words: str) -> bool:
    """A name that is neither a leave's nor the type's own code is a cause. "Vacation" is both."""
    is_a_code = words.casefold().replace(" ", "_") in (code, f"{code}s")
    return is_a_code or code in ("annual", "compensatory") or bool(_AS_A_LEAVE.match(words))


def _is_a_relatives_illness(mention: TypeMention, message: str) -> bool:
    """A child's fever is no request for sick leave, unless sick leave is named."""
    is_named = re.match(r"\S?假|\w+ (leave|day)", message[mention.position :], re.IGNORECASE)
    return mention.code == "sick" and not is_named and bool(_AFTER_A_RELATIVE.search(message[: mention.position]))


def _misspelt_types(message: str, leave_types: list[dict[str, Any]]) -> list[TypeMention]:
    # Short words have too many neighbours: "pick" is one letter from "sick".
    codes = {name.lower(): code for code, name in _names(leave_types) if re.fullmatch("[A-Za-z]{6,}", name)}
    return [
        TypeMention(code=codes[close[0]], words=word[0], position=word.start())
        for word in re.finditer("[A-Za-z]{5,}", message)
        if (close := get_close_matches(word[0].lower(), codes, 1, MISSPELLING_LIKENESS))
        and (close[0][0], close[0][-1]) == (word[0][0].lower(), word[0][-1].lower())
    ]


def _names(leave_types: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for each in leave_types:
        for name in (each["leave_type"], each["name_en"], each["name_zh"], *each["also_called"]):
            yield each["leave_type"], name
