"""From a message to its `Days`: each expression, worked out on the person's own calendar."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from copilot.dates import cues, day_sets, leftovers, repeats, steps
from copilot.dates.calendar_days import Context
from copilot.dates.grouping import Group, Phrase, group
from copilot.dates.holiday_names import NEXT_BREAK
from copilot.dates.resolver import read
from copilot.dates.revision import shifted
from copilot.dates.spelling import pattern
from copilot.dates.steps import Span, Unclear
from copilot.dates.typos import Respelt, respell
from copilot.dates.when import Days, Problem, When
from copilot.dates.work_calendar import DAY, Calendar

_MORNING = pattern(r"morning|\bam\b|早|上午")
_JOINS_A_HEAD = pattern(
    r"(?:[\s,、&+/~-]|\b(?:and|or|the|on|in|of|for|from|until|except|but|not|starting)\b|[和跟及與或的到除了]){0,12}"
)


def find_days(message: str, calendar: Calendar, about: Sequence[When] = (), looking_back: bool = False) -> list[Days]:
    """Every expression in `message`, in order. `about` holds the stretches under discussion."""
    words = respell(message)
    known = tuple(day_sets.with_its_end(when, calendar) for when in about if when.first and when.last)
    groups = group(words.text, read(words, Context(calendar, _span_of(known), past=looking_back)))
    found: list[Days] = []
    for each in groups:
        days = _days(words, each, calendar, known, found[-1] if found else None, looking_back)
        if days.shift and found and found[-1].stretches[0].first and not days.relation:
            found[-1] = replace(found[-1], rejected=True)  # "push Jan 5 back a day"
        found.append(days)
    found = _with_replacements(words.text, groups, found)
    read_exceptions = any(each.exceptions or each.head.role in ("exception", "repeat") for each in groups)
    if leftovers.exceptions_in(words.text) and not read_exceptions:
        return [
            _with_problem(days, "unread") if each.has_several_days else days
            for each, days in zip(groups, found, strict=True)
        ]
    return found


def _span_of(about: tuple[When, ...]) -> Span | None:
    dates = [day for when in about for day in (when.first, when.last) if day]
    return Span(min(dates), max(dates), "period" if about[0].period else "break") if dates else None


def _days(
    words: Respelt, group: Group, calendar: Calendar, about: tuple[When, ...], before: Days | None, looking_back: bool
) -> Days:
    text, head = words.text, group.head
    said = head.stretch.said
    days = Days(*words.quote(*_head_place(text, group)), tuple(phrase.when for phrase in group.listed))
    days = _with_purpose(text, days, group, calendar, about)
    if said and said.holiday not in ("", NEXT_BREAK) and not said.steps and len(group.phrases) == 1:
        days = replace(days, holiday=said.holiday)
    try:
        if said and said.shift:
            return _moved(
                replace(days, shift=said.shift),
                before.stretches if before and before.stretches[0].first else about,
                calendar,
            )
        days = replace(days, stretches=_stretches(text, group, calendar, about))
    except Unclear as unclear:
        return _with_problem(days, unclear.problem)
    problems = [when.problem for when in days.stretches]
    problems += [leftovers.problem_around(text, phrase.stretch, phrase.when) for phrase in group.phrases]
    if any(phrase.stretch.link == "choice" for phrase in group.listed[1:]) and not (days.rejected or days.relation):
        problems.append("ambiguous")
    if any(
        _leaves_days_open(when, calendar, looking_back or cues.looks_back(text, *head.stretch.head))
        for when in days.stretches
    ):
        problems.append("vague")
    problem = next(filter(None, problems), None)
    return _with_problem(days, problem) if problem else days


def _with_problem(days: Days, problem: Problem) -> Days:
    stretches = tuple(replace(when, problem=when.problem or problem) for when in days.stretches)
    return replace(days, problem=days.problem or problem, stretches=stretches)


def _head_place(text: str, group: Group) -> tuple[int, int]:
    places = [phrase.stretch.head for phrase in group.phrases]
    index = places.index(group.head.stretch.head)
    start, end = places[index]
    for left, right in reversed(places[:index]):
        if right <= start and _JOINS_A_HEAD.fullmatch(text, right, start):
            start = left
    for left, right in places[index + 1 :]:
        if end <= left and _JOINS_A_HEAD.fullmatch(text, end, left):
            end = right
    return start, end


def _with_purpose(text: str, days: Days, group: Group, calendar: Calendar, about: tuple[When, ...]) -> Days:
    head = group.head
    place = head.stretch.start, group.listed[-1].stretch.end
    if head.role == "exception" or (
        cues.cancels(text, *place) and (cues.just(text, *place) or _is_part_of(head.when, about))
    ):
        return replace(days, relation="remove")
    if head.role == "at_work":
        return replace(days, relation="remove") if _is_part_of(head.when, about) else replace(days, rejected=True)
    if head.when.rejected or (
        head.role == "kept" and any(word in text for word in ("cancel", "drop", "取消", "撤", "不請"))
    ):
        return replace(days, rejected=True)
    if cues.adds(text, head.stretch.start, head.stretch.end) or cues.adds(text, *head.stretch.head):
        return replace(days, relation="add")
    if cues.moves(text, *head.stretch.head):
        return replace(days, sets="place")
    if head.role == "return" or head.stretch.open_start or cues.ends(text, *head.stretch.head):
        return replace(days, sets="end")
    return replace(days, sets="start") if cues.starts(text, *head.stretch.head) and not group.back else days


def _is_part_of(when: When, about: tuple[When, ...]) -> bool:
    span = _span_of(about)
    if span is None or when.first is None or when.last is None or not span.first <= when.first <= span.last:
        return False
    return (when.first, when.last) != (span.first, span.last) or not day_sets.is_whole(when)


def _with_replacements(text: str, groups: list[Group], found: list[Days]) -> list[Days]:
    wanted = [days for days in found if not days.rejected and days.relation != "remove" and days.stretches[0].first]
    unwanted = [
        (each, days) for each, days in zip(groups, found, strict=True) if days.rejected or days.relation == "remove"
    ]
    if len(unwanted) != 1:
        return found
    (each, gone), place = unwanted[0], unwanted[0][0].head.stretch.head
    if not wanted and len(found) == 1 and each.head.role == "days" and gone.rejected:
        return [replace(gone, rejected=False, relation="remove")]  # "not the 10th"
    if len(wanted) == 1 and (gone.relation or cues.replaced(text, *place)):
        return [replace(days, replaces=gone.stretches) if days is wanted[0] else days for days in found]
    return found


def _moved(days: Days, old: tuple[When, ...], calendar: Calendar) -> Days:
    """With nothing to move yet, it stays vague until `revise` is given the leave."""
    shift = days.shift
    longer = shift and shift.edge and (shift.days + shift.weeks + shift.months > 0) == (shift.edge == "end")
    days = replace(days, relation="add" if longer else None, sets=None)
    if not old or shift is None:
        return _with_problem(days, "vague")
    new = shifted(old, shift, calendar)
    new = (day_sets.without(new, old, calendar) if longer else new) or new
    if not new:
        raise Unclear("end_before_start")
    return replace(
        days, stretches=tuple(replace(when, text=days.text, position=days.position, rejected=False) for when in new)
    )


def _stretches(text: str, group: Group, calendar: Calendar, about: tuple[When, ...]) -> tuple[When, ...]:
    head = group.head
    if head.role == "return":
        start = about[0] if about else When(head.when.text, head.when.position, calendar.today, calendar.today)
        return (_until_back(text, When(head.when.text, head.when.position, start.first, start.first), head, calendar),)
    if head.role == "exception" and about and head.stretch.dated:
        return day_sets.merged((when for each in group.listed for when in _placed_in(about, each, calendar)), calendar)
    whens = [when for phrase in group.listed for when in _spelt_out(phrase, group, calendar, about)]
    if any(when.problem or when.first is None for when in whens):
        return tuple(whens)
    if group.back:
        whens[-1] = _until_back(text, whens[-1], group.back, calendar)
    if group.exceptions:
        taken = [when for phrase in group.exceptions for when in _placed_in(tuple(whens), phrase, calendar)]
        if not (left := day_sets.without(whens, taken, calendar)):
            raise Unclear
        return left
    if len(whens) == 1 or any(when.bound or (when.period and _is_long(when)) for when in whens):
        return tuple(whens)
    return day_sets.merged(whens, calendar)


def _is_long(when: When) -> bool:
    return bool(when.first and when.last and (when.last - when.first).days >= 7)


def _spelt_out(phrase: Phrase, group: Group, calendar: Calendar, about: tuple[When, ...]) -> list[When]:
    stretch, when, said = phrase.stretch, phrase.when, phrase.stretch.said
    if said and said.repeat:
        return repeats.repeated(said.repeat, stretch, when, [bound.when for bound in group.bounds], calendar)
    if when.problem or when.first is None or when.last is None:
        return [when]
    if (
        said
        and said.from_previous
        and not said.steps
        and len(about) > 1
        and day_sets.is_whole(when)
        and when.last == about[-1].last
    ):
        return [replace(each, text=when.text, position=when.position) for each in about]  # "those days"
    if stretch.daily and (when.first != when.last or when.days):
        return repeats.daily(when, calendar)
    if said and said.holiday and when.bound and when.days and when.days.is_integer():  # 過年後請兩天
        count = int(when.days) * (1 if when.bound == "after" else -1)
        span = steps.days_beside(count, working=True)(Span(when.first, when.last), calendar)
        return [replace(when, first=span.first, last=span.last, days=None, bound=None)]
    if when.days and when.first != when.last:
        if when.days not in (
            len(calendar.working_days(when.first, when.last)),
            (when.last - when.first).days + 1,
            _length(when, calendar),
        ):
            raise Unclear("vague" if when.period or (said and said.holiday) else "ambiguous")
        return [replace(when, days=None)]
    return [when]


def _length(when: When, calendar: Calendar) -> float:
    return sum(1 if day_sets.is_whole(day) else 0.5 for day in day_sets.single_days([when], calendar))


def _leaves_days_open(when: When, calendar: Calendar, looking_back: bool) -> bool:
    """ "After March 3" and "an afternoon next week" bound a search, but name no days to take off."""
    if when.bound and not (when.bound == "after" and when.days and when.first == when.last) and not looking_back:
        return True
    return when.period and not day_sets.is_whole(when)


def _until_back(text: str, when: When, back: Phrase, calendar: Calendar) -> When:
    day, at = back.when.last, back.when
    if at.problem or day is None or when.first is None or when.last is None:
        raise Unclear(at.problem or "ambiguous")
    if at.first != at.last and at.period and not _is_long(at) and at.first:
        day = at.first  # "back next week"
    elif at.first != at.last and not back.stretch.open_start:
        raise Unclear("vague")
    # `presence` has turned "back in the afternoon" into the morning away.
    noon = at.end_part == "morning" or (at.part == "morning" and not _MORNING.search(text, *back.stretch.head))
    until = at.until_time or at.from_time
    hours = calendar.hours_on(day)
    until = until if until and hours and until > hours[0][0] else None
    last: date = day if noon or until else calendar.working_day(day, -1)
    if last < when.first:
        raise Unclear("end_before_start")
    if last == when.first and (noon or until):
        return replace(when, last=last, part=when.part or ("morning" if noon else None), until_time=until)
    given = day_sets.with_its_end(when, calendar)
    travels = cues.travels_back(text, *back.stretch.head)
    if given.last and given.first != given.last:
        if calendar.working_days(given.last + DAY, day - DAY) or (given.last >= day and not (noon or until or travels)):
            raise Unclear  # the end that was named and the day of coming back disagree
        if not (noon or until):
            return when
    elif travels and calendar.works(day):
        raise Unclear  # is the day of the flight off?
    if last == when.first:
        return replace(when, bound=None)
    part = when.part if when.part == "afternoon" else None
    return replace(
        when, last=last, part=part, end_part="morning" if noon else None, until_time=until, days=None, bound=None
    )


def _placed_in(stretches: tuple[When, ...], exception: Phrase, calendar: Calendar) -> list[When]:
    """The Wednesday or the 10th that is meant is the one among these days."""
    when, said, dates = exception.when, exception.stretch.said, day_sets.dates_of(stretches, calendar)
    if said and said.repeat:
        return [day_sets.on_day(when, day) for day in dates if day.weekday() in said.repeat.weekdays]
    if not exception.stretch.dated:
        return [day_sets.on_day(when, day) for day in dates]
    if when.problem or when.first is None or when.last is None or said is None:
        raise Unclear(when.problem or "unread")
    moves = [relativedelta()]
    if said.is_bare_weekday:
        moves = [relativedelta(weeks=weeks) for weeks in range(-60, 61)]
    elif said.day and not said.month:
        moves = [relativedelta(months=months) for months in range(-13, 14)]
    first = min([dates[0], *(each.first for each in stretches if each.first)])
    last = max([dates[-1], *(each.last for each in stretches if each.last)])
    fitting = [move for move in moves if when.first + move <= last and when.last + move >= first]
    if len(fitting) != 1:
        raise Unclear
    if exception.role == "at_work" and when.part:
        when = replace(when, part="morning")
    return [replace(when, first=when.first + fitting[0], last=when.last + fitting[0], rejected=False)]
