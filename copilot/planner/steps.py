"""From intents to tool calls. Asked again after each round of results, it gives the calls that are still to make."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from dateutil.rrule import DAILY, FR, MO, TH, TU, WE, rrule
from django.utils.translation import gettext as _

from copilot.agent import questions, sides, timing
from copilot.agent.noticing import Person
from copilot.agent.questions import Question, first_day, last_day
from copilot.agent.work import Work
from copilot.planner import targets
from copilot.planner.intents import Intent
from copilot.planner.targets import Leave


@dataclass(frozen=True)
class Step:
    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)


def next_calls(work: Work, plan: list[Intent]) -> list[Step]:
    wanted = [step for intent in plan for step in steps_for(work, intent)]
    due: list[Step] = []
    for step in wanted:
        if step not in due and work.result_of(step.tool, step.arguments) is None:
            due.append(step)
    # Lookups go first and alone: a read would end the writing side, and a card would park the turn.
    return [step for step in due if step.tool in sides.LOOKUPS] or due


def steps_for(work: Work, intent: Intent) -> list[Step]:
    if intent.verb in ("chat", "answer"):
        return []
    if intent.verb == "inbox":
        return [Step("list_approvals")]
    if intent.verb == "policy":
        return [Step("list_leave_types"), *([Step("get_leave_balance")] if work.noticed.types else [])]
    if intent.when and intent.when.problem and intent.verb != "book":
        return _ask(questions.about_problem(intent.when))
    if intent.verb == "away":
        return [Step("who_is_away", _days(work, intent))]
    if not intent.leave_id and (intent.who == "other" or len(intent.people) > 1) and intent.verb != "people":
        return _ask(questions.which_person(intent.people))
    whose = {"employee_id": intent.people[0].employee_id} if intent.people else {}
    if intent.verb == "book":
        return _book(work, intent, whose)
    if intent.verb == "balance":
        on = {"on": f"{intent.when.last}"} if intent.when and intent.when.last and not _is_now(work, intent) else {}
        return [
            Step("get_leave_balance", whose | on),
            *([Step("list_leave_types")] if _lacks_hours(work, whose | on) else []),
        ]
    if intent.verb == "people":
        ids = [person.employee_id for person in intent.people] or [work.noticed.caller_id]
        return [] if intent.who == "other" else [Step("list_employees", {"query": each}) for each in ids]

    search = Step("search_leaves", targets.search_for(work, intent))
    leaves = found(work, intent)
    # "Submit PTO for Friday", where there is no such leave yet, asks for a new one.
    is_new = intent.verb in ("submit", "change") and intent.when and intent.leave_type and not intent.leave_id
    if leaves == [] and is_new:
        return [search, *_book(work, intent, whose)]
    if not leaves or intent.verb == "list" or (intent.verb == "status" and len(leaves) > 1):
        return [search]
    return [search, *(_act_on(work, intent, leaves[0]) if len(leaves) == 1 else _ask(questions.which_leave(leaves)))]


def found(work: Work, intent: Intent) -> list[Leave] | None:
    """None until the search has given its result."""
    result = work.result_of("search_leaves", targets.search_for(work, intent))
    return targets.matches(work, intent, result["leaves"]) if result and "leaves" in result else None


def _ask(*asked: Question) -> list[Step]:
    return [Step(sides.ASKING, question.model_dump()) for question in asked]


def _lacks_hours(work: Work, arguments: dict[str, str]) -> bool:
    """Someone who asks how much they have of a type that is granted by event needs its rule."""
    balances = (work.result_of("get_leave_balance", arguments) or {}).get("balances")
    granted = {each["leave_type"] for each in balances or [] if each["granted_hours"]}
    return bool(balances) and any(mention.code not in granted for mention in work.noticed.types)


def _is_now(work: Work, intent: Intent) -> bool:
    return bool(intent.when and (intent.when.first or date.min) <= work.noticed.today <= (intent.when.last or date.max))


def _days(work: Work, intent: Intent) -> dict[str, str]:
    when = intent.when
    if when and when.first and when.last:
        return {"start": f"{when.first}", "end": f"{when.last}"}
    return {"start": f"{work.noticed.today}", "end": f"{work.noticed.today}"}


def _colleagues(intent: Intent, of: str) -> list[Person]:
    return [person for person in intent.cover if person.employee_id != of] or intent.cover


def _book(work: Work, intent: Intent, whose: dict[str, str]) -> list[Step]:
    missing = timing.what_is_missing(intent.when) + ([] if intent.leave_type else [questions.which_type(work.noticed)])
    if missing or intent.when is None:
        return _ask(*missing)
    when = timing.in_calendar_days(intent.when) if intent.leave_type in work.noticed.calendar_day_types else intent.when
    arguments = {"leave_type": intent.leave_type, **timing.arguments_for(when), **whose}
    if intent.text:
        arguments["reason"] = intent.text
    if intent.announce:
        arguments["announce"] = True
    cover = _colleagues(intent, whose.get("employee_id", work.noticed.caller_id))
    if len(cover) == 1:
        arguments["handover_to"] = cover[0].employee_id
    return [Step("request_time_off", arguments), *(_ask(questions.which_person(cover)) if len(cover) > 1 else [])]


def _act_on(work: Work, intent: Intent, leave: Leave) -> list[Step]:
    this = {"leave_id": leave["leave_id"]}
    match intent.verb:
        case "change":
            return _change(intent, leave)
        case "submit" | "approve" | "reject":
            status = {"submit": "submitted", "approve": "approved", "reject": "rejected"}[intent.verb]
            return [
                Step("update_leave_status", this | {"status": status} | ({"note": intent.text} if intent.text else {}))
            ]
        case "cancel" if leave["status"] in ("draft", "submitted"):
            return [Step("withdraw_leave", this)]
        case "cancel":
            # Naming only the last days of a leave cancels only those.
            day = intent.when.first if intent.when else None
            later = {"from_date": f"{day}"} if day and first_day(leave) < day <= last_day(leave) else {}
            return [Step("cancel_approved_leave", this | later)]
        case "return_early":
            if day := _day_back(intent, leave):
                return [Step("cancel_approved_leave", this | {"from_date": f"{day}"})]
            return _ask(Question(question=_("On which day are you back at work?")))
        case "comment" if intent.text:
            return [Step("add_comment", this | {"text": intent.text})]
        case "comment":
            return _ask(Question(question=_("What should the comment say?")))
        case "handover":
            cover = _colleagues(intent, leave["employee_id"])
            if len(cover) != 1:
                return _ask(questions.which_person(cover))
            notes = {"notes": intent.text} if intent.text else {}
            return [Step("schedule_handover", this | {"employee_id": cover[0].employee_id} | notes)]
        case "announce":
            return [Step("announce_absence", this)]
    return [Step("get_leave", this)]


def _change(intent: Intent, leave: Leave) -> list[Step]:
    changes: dict[str, Any] = {}
    if intent.when and (when := timing.corrected(timing.of_leave(leave), intent.when)):
        if missing := timing.what_is_missing(when):
            return _ask(*missing)
        changes |= timing.arguments_for(when)
    if intent.leave_type and intent.leave_type != leave["leave_type"]:
        changes["leave_type"] = intent.leave_type
    if intent.text:
        changes["reason"] = intent.text
    if not changes:
        return _ask(Question(question=_("What should change: the date, the type or the reason?")))
    return [Step("update_leave", {"leave_id": leave["leave_id"], **changes})]


def _day_back(intent: Intent, leave: Leave) -> date | None:
    when = intent.when
    if when is None or when.first or not when.days:
        return when.first if when else None
    weekdays = rrule(DAILY, first_day(leave), until=last_day(leave), byweekday=(MO, TU, WE, TH, FR))
    return [moment.date() for moment in weekdays][-int(when.days) :][0] if weekdays.count() else None
