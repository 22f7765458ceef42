"""Conversations that file a new leave, complete it, or correct it."""

from dataclasses import replace
from typing import Any

from copilot.training.generating.script import CAST, Script
from copilot.training.generating.times import HALVES, Stretch, weekday_after
from copilot.training.spelling import Action

ANSWER = Action("answer")


def booking(when: Stretch | None, kind: str, **more: Any) -> Action:
    return Action("book", {"start": when.day if when else "", "part": when and when.part, "leave_type": kind, **more})


def expect_filed(script: Script, when: Stretch, kind: str, answer: str = "accept") -> None:
    script.expect("answers", answer)
    leave = {"employee_id": script.owner.employee_id, "leave_type": kind, "start": f"{when.day}{when.begins}"}
    if answer != "decline":
        script.expect(
            "changes", leave | {"hours": when.hours, "status": "submitted" if answer == "accept" else "draft"}
        )


def _any_time(script: Script) -> Stretch:
    return script.pick_time(script.calendar.stretch(script.free_day()))


def _a_day(script: Script, slot: str = "day") -> Stretch:
    return script.pick_time(script.calendar.whole_day(script.free_day()), slot)


def _a_half(script: Script, day: Stretch) -> Stretch:
    part = script.random.choice(list(HALVES))
    script.values["half"] = script.calendar.half(part)
    return replace(day, hours=4, begins=HALVES[part][0], part=part)


def book(script: Script, request: str = "book", answer: str = "accept") -> tuple[Stretch, str]:
    when, kind = _a_day(script) if request == "book_a_day" else _any_time(script), script.pick_kind()
    script.say(request, booking(when, kind, reason=script.fill("reason")))
    if answer:
        expect_filed(script, when, kind, answer)
    return when, kind


def book_when_ill(script: Script, request: str) -> None:
    offset = script.random.choice([-3, -2, -1] if request == "book_late" else [0, 0, 1])
    when = script.pick_time(script.calendar.whole_day(weekday_after(script.now.date(), offset)))
    script.say(request, booking(when, script.pick_kind("sick"), reason=script.fill("symptom")))
    expect_filed(script, when, "sick")


def book_with_others(script: Script, request: str) -> None:
    when, kind = _any_time(script), script.pick_kind()
    cover = "" if request == "book_and_tell" else script.colleague.employee_id
    announce = request != "book_with_cover"
    script.say(request, booking(when, kind, handover_to=cover, announce=announce, reason=script.fill("reason")))
    expect_filed(script, when, kind)
    script.expect("handovers", *([{"employee_id": cover}] if cover else []))
    script.expect("answers", *["accept"] * announce)
    script.notices += announce


def book_for_someone(script: Script) -> None:
    script.user = CAST["admin"]
    when, kind = _any_time(script), script.pick_kind()
    script.say("book_for", booking(when, kind, employee_id=script.owner.employee_id))
    expect_filed(script, when, kind)


def book_two(script: Script, request: str) -> None:
    first, second = sorted((script.calendar.whole_day(script.free_day()) for _ in range(2)), key=lambda each: each.day)
    script.values |= {"day": first.words, "day2": second.words}
    kind = script.pick_kind()
    other_kind = kind if request == "book_two_days" else script.pick_kind(slot="type2", other_than=kind)
    if request == "book_two_halves":
        first, second = (replace(first, hours=4, begins=HALVES[part][0], part=part) for part in HALVES)
    script.say(request, booking(first, kind), booking(second, other_kind))
    expect_filed(script, first, kind)
    expect_filed(script, second, other_kind)


def book_and_balance(script: Script) -> None:
    when, kind = _any_time(script), script.pick_kind("annual")
    script.say("book_and_balance", booking(when, kind), Action("balance"), tool="get_leave_balance")
    expect_filed(script, when, kind)


def leave_unclear(script: Script, request: str = "book_no_type") -> tuple[Stretch, str]:
    when, kind = _a_day(script), script.pick_kind()
    script.say(request, booking(when, kind, reason=script.fill("reason")))
    script.expect_question()
    return when, kind


def complete_when_asked(script: Script, request: str, answer: str) -> None:
    when, kind = leave_unclear(script, request)
    if "half" in answer:
        when = _a_half(script, when)
    script.say(answer, ANSWER)
    expect_filed(script, when, kind)


def say_which_colleague(script: Script) -> None:
    script.user = script.owner = CAST["hana"]
    when, kind = _a_day(script), script.pick_kind("annual")
    script.values |= {"colleague": "Amy", "cover": CAST["amy"].called[0]}
    script.say("book_with_cover", booking(when, kind, handover_to="E0006", reason=script.fill("reason")))
    script.expect_question()
    script.say("answer_person", ANSWER)
    expect_filed(script, when, kind)
    script.expect("handovers", {"employee_id": "E0006"})


def correct(script: Script, request: str) -> None:
    when, kind = _a_day(script), script.pick_kind()
    script.say("book", booking(when, kind, reason=script.fill("reason")))
    script.expect("answers", "wait")
    changes: dict[str, Any]
    if request == "change_day":
        script.values["old"] = when.words
        # A weekday's name would be read in the week of the first request.
        day = script.free_day()
        when = script.pick_time(Stretch(script.calendar.dates(day)[script.random.randrange(2)], day))
        changes = {"start": day}
    elif request == "change_half":
        when = _a_half(script, when)
        changes = {"part": when.part}
    elif request == "change_type":
        script.pick_kind(kind, slot="type2")
        kind = script.pick_kind(other_than=kind)
        changes = {"leave_type": kind}
    else:
        changes = {"reason": script.fill("reason")}
    script.say(request, Action("change", changes))
    expect_filed(script, when, kind)


def recover_from_refusal(script: Script) -> None:
    script.is_refused = True
    day = script.free_day()
    saturday = day.fromordinal(day.toordinal() + 5 - day.weekday())
    kind = script.pick_kind()
    script.values["old"] = script.pick_time(script.calendar.whole_day(saturday)).words
    script.say("book", booking(Stretch("", saturday), kind, reason=script.fill("reason")))
    when = script.pick_time(Stretch(script.calendar.dates(day)[0], day))
    script.say("change_day", Action("change", {"start": day}))
    expect_filed(script, when, kind)


def take_it_back(script: Script) -> None:
    book(script)
    script.say("never_mind", Action("cancel"), tool="withdraw_leave")
    script.expect("answers", "accept")
    script.expected["changes"][-1]["status"] = "withdrawn"


def ask_after_filing(script: Script, request: str, verb: str, tool: str) -> None:
    book(script)
    script.say(request, Action(verb), tool=tool)
