"""Conversations about a leave that is already on file, and questions that change nothing."""

from typing import Any

from copilot.training.generating.filing_scenes import ANSWER, booking, expect_filed
from copilot.training.generating.script import Script
from copilot.training.generating.times import weekday_after
from copilot.training.spelling import Action

OPEN = ("draft", "submitted", "approved")


def _about(script: Script, request: str, verb: str, **values: Any) -> Action:
    if not request.endswith("_theirs") and request not in ("approve", "reject"):
        return Action(verb, values)
    script.act_as_manager()
    return Action(verb, {"employee_id": script.owner.employee_id, **values})


def _expect_status(script: Script, leave_id: str, status: str, cards: int = 1) -> None:
    script.expect("answers", *["accept"] * cards)
    script.expect("changes", {"leave_id": leave_id, "status": status})


def submit(script: Script) -> None:
    leave_id = script.give_leave("draft")
    script.say("submit", Action("submit"))
    _expect_status(script, leave_id, "submitted")


def move_draft(script: Script) -> None:
    leave_id = script.give_leave("draft")
    day = script.free_day()
    script.values["when"] = script.calendar.dates(day)[0]
    script.say("move_draft", Action("change", {"start": day}))
    script.expect("changes", {"leave_id": leave_id, "status": "draft", "start": f"{day}"})


def cancel(script: Script, request: str, answer: str = "accept") -> None:
    status = "approved" if request == "cancel_theirs" else script.random.choice(OPEN)
    leave_id = script.give_leave(status)
    tool = "cancel_approved_leave" if status == "approved" else "withdraw_leave"
    script.say(request, _about(script, request, "cancel"), tool=tool)
    if answer != "accept":
        script.expect("answers", answer)
    elif status == "approved":
        _expect_status(script, leave_id, "cancelled", cards=1 if request == "cancel_theirs" else 2)
    else:
        _expect_status(script, leave_id, "withdrawn")


def cancel_and_book(script: Script) -> None:
    leave_id = script.give_leave("submitted", kind="annual")
    when = script.pick_time(script.calendar.whole_day(script.free_day()), "day2")
    kind = script.pick_kind(slot="type2", other_than="annual")
    script.say(
        "cancel_and_book", Action("cancel", {"start": script.given_day, "leave_type": "annual"}), booking(when, kind)
    )
    _expect_status(script, leave_id, "withdrawn")
    expect_filed(script, when, kind)


def say_which_leave(script: Script) -> None:
    script.give_leave("submitted", kind="personal")
    leave_id = script.give_leave("submitted", kind="annual")
    script.values["mine"] = script.words("我的{sheet}" if script.language == "zh" else "my {sheet}")
    script.say("cancel", Action("cancel"))
    script.expect_question()
    script.say("answer_leave", ANSWER)
    _expect_status(script, leave_id, "withdrawn")


def come_back_early(script: Script, request: str) -> None:
    leave_id = script.give_leave("approved", days=2)
    back = weekday_after(script.given_day, 1)
    script.values["back"] = script.calendar.words_for(back)
    script.say(request, _about(script, request, "return_early", start=back))
    script.expect("answers", *["accept"] * (2 if script.user == script.owner else 1))
    script.expect("changes", {"leave_id": leave_id, "status": "approved", "hours": 8})


def decide(script: Script, request: str) -> None:
    leave_id = script.give_leave("submitted", kind=script.random.choice(["annual", "personal", "sick"]))
    script.say(request, _about(script, request, request, reason=script.fill("objection")))
    _expect_status(script, leave_id, "approved" if request == "approve" else "rejected")


def approve_own(script: Script) -> None:
    script.is_refused = True
    script.give_leave("draft", "submitted")
    script.say("approve_own", Action("approve"), tool="update_leave_status")


def comment(script: Script, request: str) -> None:
    leave_id, text = script.give_leave("submitted", "approved"), script.fill("text")
    script.say(request, _about(script, request, "comment", text=text))
    if request == "comment_nothing":
        script.expect_question()
    else:
        script.expect("comments", {"leave_id": leave_id, "has": text})


def hand_over(script: Script, request: str) -> None:
    leave_id, cover = script.give_leave("submitted", "approved"), script.colleague.employee_id
    script.say(request, Action("handover", {"handover_to": cover, "text": script.fill("text")}))
    script.expect("answers", "accept")
    script.expect("handovers", {"leave_id": leave_id, "employee_id": cover})


def announce(script: Script, request: str) -> None:
    script.give_leave("approved")
    script.say(request, _about(script, request, "announce"))
    script.expect("answers", "accept")
    script.notices += 1


def look_at_leave(script: Script, request: str) -> None:
    script.give_leave("submitted", "approved")
    script.say(request, _about(script, request, "status"), tool="get_leave")


def name_a_stranger(script: Script) -> None:
    script.say("stranger", Action("cancel", {"who": "other"}))
    script.expect_question()


def ask(script: Script, request: str, verb: str, tool: str) -> None:
    if verb in ("list", "inbox"):
        script.fill("topic")
    if request in ("away_person", "people"):
        action = Action(verb, {"employee_id": script.colleague.employee_id})
    elif request in ("away", "list_all"):
        action = Action(verb, {"who": "all"})
    else:
        action = _about(script, request, verb)
    script.say(request, action, tool=tool)


def ask_again(script: Script) -> None:
    ask(script, "balance", "balance", "get_leave_balance")
    script.pick_kind()
    script.say("balance_again", Action("balance"))
