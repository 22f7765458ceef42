"""English words for days, weeks, months and years."""

import re
from dataclasses import replace
from datetime import date

from copilot.dates.mentions import (
    FRIDAY,
    LAST_DAY,
    SATURDAY,
    SUNDAY,
    UNCLEAR_DAY,
    Day,
    Mention,
    Rules,
    after_previous,
    counted_from,
    monday_of,
    month_of,
    nth_weekday,
)
from copilot.dates.spelling import DECIMAL, DIGITS, ENGLISH, ENGLISH_ORDINAL, integer, quantity

RULES = Rules()

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAY = (
    r"(?P<weekday>(?:mon|tues|wedne?s|wendes|thurs|fri|satur|sun)day"
    r"|(?<!')mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\b"
)
MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
YEAR = r"(?:\.? [,-]? (?P<year>20\d\d)(?![\d:/]|-\d))?"
# "The end of Dec 17" is the end of a day.
MONTH_END = r"(?P<end>(?:the )?(?:end|last day) (?:of )?)(?![a-z]+\.? \d\d?(?!\d))"
WHICH = r"\b(?P<which>(?:this )?(?:coming|upcoming|past)|(?:next )?next|nxt|last|previous|this|current)"
COUNT = rf"(?P<count>{DECIMAL}|{DIGITS}|{ENGLISH}|\ban?\b|\b(?:a )?couple(?: of)?)"
NOT_A_COUNT = r"(?! (?:(?:work|working|business) )?(?:days?|hours?|hrs?|h|weeks?|o'?clock)\b|[:.]\d)"
ORDINAL = rf"(?:{DIGITS}(?:st|nd|rd|th)\b|{ENGLISH_ORDINAL})"


def _steps(which: str) -> int:
    return -1 if which.endswith(("last", "previous", "past")) else which.count("xt") + ("coming" in which)


def count_of(words: str) -> float:
    return 2.0 if "couple" in words else quantity(words)


def _weekday(match: re.Match[str]) -> int:
    return WEEKDAYS.index(match["weekday"][:3].replace("wen", "wed"))


def _month(match: re.Match[str]) -> Day:
    return Day(int(match["year"]) if match["year"] else None, MONTHS.index(match["month"][:3]) + 1)


@RULES.on(
    r"\b(?:((?:the )?day after )?(?:tomm?orr?ow|tmrw?|tmw|tomoz?)|((?:the )?day before )?(yesterday|ytd)|today|tdy)\b"
)
def named_day(match: re.Match[str], today: date) -> Mention | None:
    if match[3]:
        return Mention(day=counted_from(today, days=-2 if match[2] else -1))
    return Mention(day=counted_from(today, days=0 if match[0] in ("today", "tdy") else 2 if match[1] else 1))


@RULES.on(r"\b(?:this (morning|afternoon|arvo|evening)|toni(?:ght|te)|(last) night)\b")
def part_of_today(match: re.Match[str], today: date) -> Mention:
    day = counted_from(today, days=-1 if match[2] else 0)
    if match[1] in ("afternoon", "arvo"):
        return Mention(day=day, part="afternoon")
    return Mention(day=day, part="morning" if match[1] == "morning" else "evening")


@RULES.on(rf"\bin {COUNT} (?P<unit>day|week|fortnight|month)s?\b(?:'? time)?")
@RULES.on(rf"{COUNT} (?P<unit>day|week|fortnight|month)s? (?:ago|from now)\b")
@RULES.on(rf"{COUNT} (?P<unit>week|month)s? from today\b", unless_after=r"\b(?:take|for|book|need|want)")
def counted_day(match: re.Match[str], today: date) -> Mention:
    count = int(count_of(match["count"])) * (-1 if match[0].endswith("ago") else 1)
    if match["unit"] == "month":
        return Mention(day=counted_from(today, months=count))
    return Mention(day=counted_from(today, days=count * {"day": 1, "week": 7, "fortnight": 14}[match["unit"]]))


@RULES.on(rf"\b(?:last|past) {COUNT} (?P<unit>day|week)s\b(?! of\b)")
def recent_days(match: re.Match[str], today: date) -> Mention:
    days = int(count_of(match["count"])) * (1 if match["unit"] == "day" else 7)
    return Mention(day=counted_from(today, days=-days, extra_days=days))


@RULES.on(rf"{COUNT} weeks? (?:from|on)(?= (?:tomorrow|(?:this )?{WEEKDAY}))", r"\b(?:take|for|book|need|want)")
def weeks_from_a_day(match: re.Match[str], today: date) -> Mention:
    return Mention(day=after_previous(7 * int(count_of(match["count"]))))


RULES.always(r"\b(?:the day after|(?:the )?(?:next|following) day)\b", Mention(day=after_previous(1)))
RULES.always(r"\bthe (?:day before|previous day)\b", Mention(day=after_previous(-1)))
RULES.always(r"\b(?:that|(?:the )?same) day\b", Mention(day=after_previous(0)))
RULES.always(
    r"\b(?:(?:the )?week (?:of|starting|commencing|beginning)|that week)\b",
    Mention(day=Day(from_previous=True, whole_week=True)),
    r"\b(?:a|one|1|for)",
)


@RULES.on(rf"(?:{WHICH} |\b){WEEKDAY}(?P<later> after next\b(?! week))?(?P<earlier> before last\b)?")
def weekday(match: re.Match[str], today: date) -> Mention:
    day, which = _weekday(match), match["which"] or ""
    if match["later"] or match["earlier"]:
        weeks = 2 if match["later"] else -2
    elif "coming" in which:
        weeks = int(day <= today.weekday())
    elif "past" in which:
        weeks = -int(day >= today.weekday())
    elif which:
        weeks = _steps(which)
    else:
        return Mention(day=Day(weekday=day), doubtful=match["weekday"] in ("sat", "sun"))
    return Mention(day=Day(week=monday_of(today, weeks), weekday=day))


@RULES.on(
    rf"\b(?:the )?(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th|last) {WEEKDAY}"
    rf" (?=(?:of|in) (?:(?:the|this|next|last) month|{MONTH}))(?:of|in)"
)
def weekday_of_month(match: re.Match[str], today: date) -> Mention:
    return Mention(day=nth_weekday(_weekday(match), -1 if match["nth"] == "last" else integer(match["nth"])))


@RULES.on(rf"(?:\b(?:the )?(?P<edge>end|rest|last day) of )?(?:the )?{WHICH} (?P<unit>weekend|week|wk|month|year)\b")
@RULES.on(r"\b(?:the )?(?P<edge>end|rest|last day) of (?:the )?(?P<which>)(?P<unit>week|month|year)\b")
@RULES.on(r"\b(?P<edge>)(?:the )?(?P<unit>week|month) (?P<which>after next|before last)\b")
@RULES.on(r"\b(?P<edge>)(?P<which>)(?:all|(?<=\bof\s)the) (?P<unit>week|month)\b")
def period(match: re.Match[str], today: date) -> Mention:
    steps = {"after next": 2, "before last": -2}.get(match["which"], _steps(match["which"]))
    unit, edge = match["unit"], match["edge"]
    if unit == "weekend":
        return Mention(
            day=Day(week=monday_of(today, steps - ("coming" in match["which"])), weekday=SATURDAY, extra_days=1)
        )
    if unit == "year":
        whole, end = Day(today.year + steps), Day(today.year + steps, 12, 31)
    elif unit == "month":
        whole = month_of(today, steps)
        end = replace(whole if match["which"] else Day(), day=LAST_DAY)
    else:
        whole = Day(week=monday_of(today, steps))
        end = replace(whole if match["which"] else Day(), weekday=FRIDAY)
    if edge != "rest":
        return Mention(day=end if edge else whole)
    if unit.startswith("w") and not steps:
        return Mention(day=counted_from(today, extra_days=SUNDAY - today.weekday()))
    return UNCLEAR_DAY


@RULES.on(rf"\b{MONTH}\.? (?:the )?(?P<day>{ORDINAL}|\d\d?(?![\da-z]){NOT_A_COUNT}){YEAR}")
def month_then_day(match: re.Match[str], today: date) -> Mention:
    return Mention(day=replace(_month(match), day=integer(match["day"])))


@RULES.on(rf"(?P<day>{ORDINAL}|(?<![:/]){DIGITS})(?: of |-| ){MONTH}(?!(?<=may) (?:i|we|be|have|not|work)\b){YEAR}")
def day_then_month(match: re.Match[str], today: date) -> Mention:
    return Mention(day=replace(_month(match), day=integer(match["day"]), scope_trails=True))


@RULES.on(
    rf"\b(?:(?P<end>(?:the )?(?:end|last day) (?:of )?)(?![a-z]+\.? \d\d?(?!\d))"
    rf"|(?P<which>next|last|this) )?{MONTH}{YEAR}"
)
def month(match: re.Match[str], today: date) -> Mention:
    day = _month(match)
    number = day.month or 0
    if match["end"]:
        return Mention(day=replace(day, day=LAST_DAY))
    if match["which"] and not day.year and (match["which"], match["month"]) != ("this", "may"):
        years = {"next": int(number <= today.month), "last": -int(number >= today.month)}.get(match["which"])
        return Mention(day=day if years is None else replace(day, year=today.year + years))
    also_a_name = match["month"] in ("jan", "mar", "march", "april", "may", "jun", "june", "august")
    return Mention(day=day, doubtful=also_a_name and not day.year)


@RULES.on(
    rf"(?:\bthe )?(?P<day>{DIGITS}(?:st|nd|rd|th)\b|(?<=the\s)(?!first|second|third){ENGLISH_ORDINAL}"
    rf"|(?<=the\s){ENGLISH_ORDINAL}(?= of (?:the|this|next|last) month))"
    r"(?! (?:floor|one|time|approv\w+|request|leave request|level|day|week|half|quarter|year|shift|child|option|item"
    r"|card|anniversary|birthday|step|attempt|try|draft)\b)"
)
def day_of_month(match: re.Match[str], today: date) -> Mention | None:
    return Mention(day=Day(day=integer(match["day"]))) if integer(match["day"]) < 40 else None


@RULES.on(rf"(?:\bthe )?({DIGITS})(?= of (?:this|next|last) month)")
def day_of_named_month(match: re.Match[str], today: date) -> Mention:
    return Mention(day=Day(day=integer(match[1])))


@RULES.on(r"\b(?:(?<=\bin\s)|(?<=\bfor\s)|(?<=\bsince\s)|(?<=\bof\s))(20\d\d)\b(?![-/.]\d)")
def year(match: re.Match[str], today: date) -> Mention:
    return Mention(day=Day(int(match[1])))


RULES.always(r"\b(?:christmas|xmas) eve\b", Mention(day=Day(month=12, day=24)))
RULES.always(
    r"\b(?:christmas|xmas) day\b|(?:(?<=after\s)|(?<=before\s))christmas\b", Mention(day=Day(month=12, day=25))
)
RULES.always(r"\bnew year'?s eve\b", Mention(day=Day(month=12, day=31)), unless_after="chinese|lunar")
RULES.always(r"\bnew year'?s day\b", Mention(day=Day(month=1, day=1)), unless_after="chinese|lunar")
# Repeats and vague spans: asking is better than guessing.
for unclear in (
    rf"\b(?:every (?:other )?{WEEKDAY}|(?:mon|tues|wednes|thurs|fri)day(?:s| week)\b)",
    rf"\b(?:early|mid|late|later|(?:start|beginning|middle|(?:{ORDINAL}|last) (?:\w+\s)?(?:week|half|day)s?) (?:of|in))"
    rf"-? (?:{MONTH}(?! \d)|(?:next|this|the) (?:week|month|year)\b)",
    rf"\bnext (?:few|{COUNT}) (?:day|week)s\b|\bin {DIGITS} (?:working|business) days\b|\brest of (?:the day|today)\b",
):
    RULES.always(unclear, UNCLEAR_DAY)
