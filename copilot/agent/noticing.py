"""The values in a message, found by code. The model may choose among these and cannot add to them."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel

from copilot.dates import When, resolve

LEAVE_ID = re.compile(r"(?<![A-Za-z0-9])LV-?([0-9a-z]{4,8})(?![A-Za-z0-9])", re.IGNORECASE)
MISSPELLING_LIKENESS = 0.83
# The first that matches a place counts, so "not yet approved" is not "approved".
STATUS_WORDS = {
    "draft": r"草稿|還?[沒未]送(出|審)|\bdrafts?\b|\bunsubmitted\b",
    "submitted": r"待(審|核|批|簽)|[審簽]核中|送審中|(還沒|尚未|未)(被|有)?(核准|批准|批|審|過)|已經?(送出|送審|提交)"
    r"|\b(pending|submitted|unapproved|awaiting|waiting|not (yet |been )*approved)\b",
    "approved": r"已經?被?(核准|批准|核可|通過)|(核准|批准|核可|通過)[了過]?的|\bapproved\b",
    "rejected": r"被(駁回|拒絕)|已駁回|\b(rejected|denied)\b",
    "cancelled": r"已(取消|撤銷)|\bcancell?ed\b",
    "withdrawn": r"已撤回|\bwithdrawn\b",
}


_TEAM = re.compile(
    r"通知|告知|公告|知會|大家|團隊|組員|同事|同仁|部門|announc|notif|team|department|everyone|colleagues|heads.?up",
    re.I,
)
_COVER = re.compile(
    r"代理|職代|代班|交接|交給|支援|接手|幫我[顧看]|cover|deputy|back.?up|hand.{0,20}(over|off|to)|(stand|fill)\w*.in"
    r"|substitut|delegate|proxy|tak\w+ over|contact",
    re.IGNORECASE,
)
_AFTER_A_RELATIVE = re.compile(
    r"(小孩|孩子|兒子|女兒|寶寶|[媽爸]|[父母]親|家人|老[婆公]|阿[嬤公]|[貓狗]|\b(kid|child|son|daughter|baby|mom|mum|mother"
    r"|dad|father|wife|husband|partner|cat|dog)s?\b)[^,，.。;；]{0,20}$",
    re.IGNORECASE,
)


class TypeMention(BaseModel):
    code: str
    words: str
    position: int


class Person(BaseModel):
    employee_id: str
    name: str
    department: str = ""
    called: str = ""
    is_caller: bool = False


class Noticed(BaseModel):
    message: str = ""
    today: date = date.min
    caller_id: str = ""
    whens: list[When] = []
    # The same words read as a correction: "Thursday" is then in the week of what is being corrected.
    corrections: list[When] = []
    types: list[TypeMention] = []
    people: list[Person] = []
    leave_ids: list[str] = []
    statuses: list[str] = []
    type_names: dict[str, str] = {}
    calendar_day_types: list[str] = []

    @property
    def names_the_team(self) -> bool:
        return bool(_TEAM.search(self.message))

    @property
    def speaks_of_cover(self) -> bool:
        return bool(_COVER.search(self.message))

    @property
    def names_a_cover(self) -> bool:
        return bool(self.people) and self.speaks_of_cover

    def called(self, words: str) -> list[Person]:
        return [person for person in self.people if person.called == words]


def notice(
    message: str,
    today: date,
    anchor: date | None,
    caller_id: str,
    leave_types: list[dict[str, Any]],
    people: list[dict[str, Any]],
) -> Noticed:
    plain = unicodedata.normalize("NFKC", message)
    whens = resolve(message, today)
    return Noticed(
        message=message,
        today=today,
        caller_id=caller_id,
        whens=whens,
        corrections=resolve(message, today, anchor) if anchor else whens,
        types=_types_in(message, leave_types),
        people=[Person.model_validate(person | {"called": words}) for person in people for words in person["called"]],
        leave_ids=leave_ids_in(plain),
        statuses=_statuses_in(plain),
        type_names={each["leave_type"]: each["name"] for each in leave_types},
        calendar_day_types=[each["leave_type"] for each in leave_types if each["counts_calendar_days"]],
    )


def leave_ids_in(text: str) -> list[str]:
    return list(dict.fromkeys(f"LV-{digits.lower()}" for digits in LEAVE_ID.findall(text)))


def words_of(text: str) -> set[str]:
    """For telling whether two texts are about the same thing. Chinese has no spaces, so pairs stand in for words."""
    text = unicodedata.normalize("NFKC", text).casefold()
    pairs = re.findall(r"(?=([\u4e00-\u9fff]{2}))", text)
    return {*pairs, *re.findall(r"[a-z0-9]+", text)}


def _types_in(message: str, leave_types: list[dict[str, Any]]) -> list[TypeMention]:
    found: list[TypeMention] = []
    taken: set[int] = set()
    # Longest first: paternity leave is written with the characters of maternity leave inside it.
    for code, name in sorted(_names(leave_types), key=lambda pair: -len(pair[1])):
        pattern = r"[\s_-]?".join(map(re.escape, re.split(r"[\s_]+", name)))
        for match in re.finditer(rf"(?<![a-z]){pattern}s?(?![a-z])" if name.isascii() else pattern, message, re.I):
            if taken.isdisjoint(range(*match.span())):
                taken.update(range(*match.span()))
                found.append(TypeMention(code=code, words=match[0], position=match.start()))
    found = [mention for mention in found if not _is_a_relatives_illness(mention, message)]
    return sorted(found, key=lambda mention: mention.position) or _misspelt_types(message, leave_types)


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


def _statuses_in(message: str) -> list[str]:
    found = []
    for status, pattern in STATUS_WORDS.items():
        message, count = re.subn(pattern, " ", message, flags=re.IGNORECASE)
        if count:
            found.append(status)
    return found
