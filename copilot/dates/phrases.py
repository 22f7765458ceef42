"""Joins neighbouring mentions that name one moment, such as "Friday" + "afternoon" + "next week"."""

from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from copilot.dates.calendar_days import DAYS_BACK_THAT_MEAN_NEXT_MONTH
from copilot.dates.links import CLAUSE_BREAK, Link, between, link, words_before
from copilot.dates.mentions import Day, Mention, monday_of
from copilot.dates.spelling import pattern

_TIME_GLUE = pattern(r"(?:\)|'s|t)? (?:(?:的|從|自|約|大概|@|at|on|in|of|from|the|around|about) ){0,3}")
_DASH = pattern(" [-:] ")
_DAY_GLUE = pattern(r"\.? [,(:]? (?:(?:的|是|也?就是|on|of|in|the|is|which is|that's|off|'s) ){0,3}")
_SAME_CLAUSE = pattern(r"[^到至~-]{0,20}")
# "Friday that week" and 那週的週五 are days, where "the week of Friday" and 週五那週 are weeks.
_IN_THAT_WEEK = pattern("that week|^[那當]")
_AFTER = pattern(" (?:after|following) (?:the )?|之?後的?")
_BEFORE = pattern(" before (?:the )?|之?前的?")
_ENDS_LEAVE_BEFORE = pattern(
    r"\b(?:in|be|running|arriv\w+) late\b[a-z\s,]{0,24}\Z|"
    r"(?:\b(?:until|till?|before|by|(?:in|back|arriv\w+|return\w*|there|start work|(?:to|in) (?:the )?(?:work|office))"
    r"(?: late)? (?:at|around|after))|(?<![改移換調挪延])[到至])(?: (?:about|around|上午|早上|下午))? \Z"
)
_ENDS_LEAVE_AFTER = pattern(
    r"(?:左右|多)?(?:[以之]?後)? (?:[才再][會能]?(?:到|進|來|回|上班)"
    r"|會?(?:[到進回](?:公司|辦公室|來|班)|到(?:\Z|[,;!])))"
    r"|[以之]前|前(?!往)|為止"
)


def join(text: str, mentions: list[Mention]) -> list[Mention]:
    joined: list[Mention] = []
    for mention in mentions:
        if mention.clock and (
            words_before(_ENDS_LEAVE_BEFORE, text, mention.start) or _ENDS_LEAVE_AFTER.match(text, mention.end)
        ):
            mention = replace(mention, clock=replace(mention.clock, ends_leave=True))
        while joined and (both := _one_moment(text, joined[-1], mention)):
            joined.pop()
            mention = both
        joined.append(mention)
    return joined


def _one_moment(text: str, left: Mention, right: Mention) -> Mention | None:
    if not (left.day or left.has_time) or not (right.day or right.has_time):
        return None
    if (left.clock and right.clock) or (left.part and right.part):
        return None
    if left.day and right.day:
        day = _one_day(text, left, right, left.day, right.day)
        if day is None:
            return None
    elif between(_TIME_GLUE, text, left.end, right.start) or (
        not left.has_time and between(_DASH, text, left.end, right.start)
    ):
        day = left.day or right.day
    else:
        return None
    closes_bracket = "(" in text[left.end : right.start] and text.startswith(")", right.end)
    return Mention(
        left.start,
        right.end + closes_bracket,
        day=day,
        part=left.part or right.part,
        clock=left.clock or right.clock,
        daily=left.daily or right.daily,
        day_trails=left.day_trails or left.day is None,
    )


def _one_day(text: str, left: Mention, right: Mention, first: Day, second: Day) -> Day | None:
    gap = text[left.end : right.start]
    if stepped := _weekday_beside_day(text, left, right, first, second):
        return stepped
    if not between(_DAY_GLUE, text, left.end, right.start):
        apart = between(_SAME_CLAUSE, text, left.end, right.start) and not CLAUSE_BREAK.search(gap)
        return _narrowed(first, second) if apart and not link(text, left, right) else None
    if "," not in gap:
        if first.problem or second.problem:
            return Day(problem=first.problem or second.problem)
        if first.from_previous != second.from_previous:
            step, base = (first, second) if first.from_previous else (second, first)
            if step.whole_week and base.is_bare_weekday and _IN_THAT_WEEK.search(text[left.start : right.end]):
                return replace(base, from_previous=True)
            return replace(base, shift=step.shift or base.shift, whole_week=step.whole_week)
    if narrowed := _narrowed(first, second):
        return narrowed
    if (narrowed := _narrowed(second, first)) and ("," not in gap or not second.month):
        return replace(narrowed, scope_trails=True)
    return _said_twice(first, second, gap) or _said_twice(second, first, gap)


def _weekday_beside_day(text: str, left: Mention, right: Mention, first: Day, second: Day) -> Day | None:
    """Reads "the Monday after Dec 18", which Chinese says the other way round."""
    weekday, base = (first, second) if text[left.end : right.start].isascii() else (second, first)
    if not weekday.is_bare_weekday or weekday.weekday is None or base.problem:
        return None
    for words, days in ((_AFTER, 1), (_BEFORE, -7)):
        if between(words, text, left.end, right.start):
            if base.is_period or base.shift:
                return Day(problem="ambiguous")
            return replace(base, shift=relativedelta(days=days, weekday=weekday.weekday))
    return None


def _narrowed(period: Day, inner: Day) -> Day | None:
    if not period.is_period or period.whole_week or inner.year or inner.week or inner.from_previous:
        return None
    if period.week:
        return replace(inner, week=period.week) if inner.weekday is not None else None
    if period.month:
        return replace(inner, year=period.year, month=period.month) if inner.day and not inner.month else None
    return replace(inner, year=period.year) if inner.month else None


def _said_twice(dated: Day, other: Day, gap: str) -> Day | None:
    """A date with its weekday, or "tomorrow" with its date. The second is kept as a check on the first."""
    if dated.day is None or dated.shift or dated.extra_days or other.extra_days:
        return None
    known = date(dated.year, dated.month, dated.day) if dated.from_today and dated.year and dated.month else None
    if other.weekday is not None and other.day is None and dated.weekday is None:
        if known and gap.strip() in ("的", "on", "in", "") and dated.counted_in_weeks and other.week is None:
            return Day(week=monday_of(known), weekday=other.weekday)
        if known and known.weekday() != other.weekday and ("," in gap or other.week):
            return None
        return replace(dated, weekday=other.weekday, week=other.week)
    if known and other.day and not other.from_today:
        if other.day == known.day and other.month in (None, known.month):
            return replace(dated, weekday=other.weekday)
        return None if "," in gap else Day(problem="ambiguous")
    return None


def share_trailing_scope(mentions: list[Mention], links: list[Link | None]) -> list[Mention]:
    """Gives the 14 of "14 to 18 March 2027" its month and year, and "Mon and Tue next week" their week."""
    shared = list(mentions)
    for index in reversed(range(1, len(shared))):
        earlier, later = shared[index - 1].day, shared[index].day
        if earlier and later and links[index] in ("range", "list", "choice"):
            shared[index - 1] = replace(shared[index - 1], day=_with_scope_of(earlier, later))
    return shared


def _with_scope_of(day: Day, later: Day) -> Day:
    if later.scope_trails and later.week and day.is_bare_weekday:
        over_a_weekend = (day.weekday or 0) > (later.weekday or 0)
        return replace(day, week=monday_of(later.week, -over_a_weekend), scope_trails=True)
    if later.scope_trails and later.month and later.day and day.day and not day.month:
        over_a_month_end = day.day - later.day > DAYS_BACK_THAT_MEAN_NEXT_MONTH
        day = replace(day, month=(later.month - 2) % 12 + 1 if over_a_month_end else later.month, scope_trails=True)
    if later.year and later.month and day.month and not day.year and not later.from_today:
        return replace(day, year=later.year - (day.month > later.month))
    return day
