"""English words for parts of a day, clock times and amounts."""

import re
from datetime import date

from copilot.dates.english_days import COUNT, count_of
from copilot.dates.mentions import (
    WORKING_DAYS_A_WEEK,
    Clock,
    Mention,
    Rules,
)
from copilot.dates.spelling import DIGITS, ENGLISH, integer

RULES = Rules()

# A balance, or how long an illness has lasted, is not an amount asked for.
NOT_LEFT = r"(?! (?:(?:of \w+(?: leave)? )?(?:left|remaining|available)|notice|longer|in advance|short)\b)"
NOT_ASKED_FOR = r"\b(?:been|had)\b[a-z\s]{1,24}\bfor|\b(?:within|every|per|hours|back|forward|by|another)"

# "Morning, I need Friday off" is a greeting, but "morning, please" is an answer.
GREETING = r"(?!(?<![\s\S])\w+ (?:all|team|everyone)? [,!](?! (?:please|pls|thanks|not|only)\b) \S)"
RULES.always(rf"\b{GREETING}morning\b(?! sickness)", Mention(part="morning"), unless_after=r"\bgood")
RULES.always(rf"\b{GREETING}(?:afternoon|arvo)\b|\bafter lunch\b", Mention(part="afternoon"), unless_after=r"\bgood")
RULES.always(
    r"\b(?:before|until|till) lunch(?:time)?\b|\b(?:first|1st) half\b(?! of (?!the day|to|\w+day))",
    Mention(part="morning"),
)
RULES.always(r"\b(?:second|2nd) half\b(?! of (?!the day|to|\w+day))", Mention(part="afternoon"))
RULES.always(r"\bmornings\b|\b(?:every|each) morning\b", Mention(part="morning", daily=True))
RULES.always(r"\bafternoons\b|\b(?:every|each) afternoon\b", Mention(part="afternoon", daily=True))
RULES.always(r"\ba\.?m\b(?! (?:i|not|sick|off|out|\w+ing)\b)", Mention(part="morning", doubtful=True), r"\bi")
RULES.always(r"\bp\.?m\b", Mention(part="afternoon", doubtful=True))
RULES.always(r"\b(?:evening|night)\b", Mention(part="evening"), unless_after=r"\bgood")
RULES.always(r"(?:\b(?:an? |one )?half|\b1/2|½)(?: (?:of )?(?:a|the) |-| )days?\b", Mention(part="half"))
RULES.always(r"\b(?:all|(?:a |one |1 )?(?:whole|full|entire))(?:-| )day\b", Mention(part="whole"))
RULES.always(r"\b(?:12 )?(?:noon|midday)\b", Mention(clock=Clock(12, exact=True)))
RULES.always(r"\b(?:12 )?midnight\b", Mention(clock=Clock(24, exact=True)))


@RULES.on(rf"\b(half past|quarter past|quarter to) ({DIGITS}|{ENGLISH})")
def spoken_clock(match: re.Match[str], today: date) -> Mention:
    if match[1].endswith("to"):
        return Mention(clock=Clock(integer(match[2]) - 1 or 12, 45))
    return Mention(clock=Clock(integer(match[2]), 30 if match[1].startswith("half") else 15))


@RULES.on(
    rf"{COUNT}(?P<half> and a half)?(?:-| )(?:(?:full|whole|work|working|business|consecutive|straight"
    r"|sick|vacation|personal|pto|annual|leave) ){0,2}"
    r"(?P<unit>hour|hr|(?<=[\d\s])h|minute|min|day|(?<=\d)d|week|wk|fortnight|month)s?(?![a-z])"
    rf"(?:(?P<more> and a half)| (?:and )?(?P<minutes>\d\d) m(?:in(?:ute)?s?)?\b)?{NOT_LEFT}",
    unless_after=NOT_ASKED_FOR,
)
def amount(match: re.Match[str], today: date) -> Mention | None:
    count, unit = count_of(match["count"]) + (0.5 if match["half"] or match["more"] else 0), match["unit"]
    if unit.startswith(("h", "mi")):
        return Mention(hours=count / 60 if unit[0] == "m" else count + int(match["minutes"] or 0) / 60)
    if unit == "month":
        return Mention(months=int(count)) if count.is_integer() else Mention(problem="ambiguous")
    if match["count"] == "a" and re.search("sick|vacation|personal|pto|annual|leave|work", match[0]):
        return None  # "a sick day" names the type of leave
    count *= {"d": 1, "w": WORKING_DAYS_A_WEEK, "f": 2 * WORKING_DAYS_A_WEEK}[unit[0]]
    return Mention(part="half") if count == 0.5 else Mention(days=count)


RULES.always(r"\b(?:a )?half(?: an |-| )hour\b", Mention(hours=0.5))
RULES.always(
    rf"(?:(?:{DIGITS}|{ENGLISH}) (?:or|to|-|~) (?:{DIGITS}|{ENGLISH})|\ba few|\bseveral) (?:day|hour|week)s\b",
    Mention(problem="ambiguous"),
    unless_after=r"\bfrom",
)
RULES.always(rf"(?:{DIGITS}|{ENGLISH}) (?:half-? days|mornings|afternoons)\b", Mention(problem="ambiguous"))
