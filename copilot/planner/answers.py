"""The reply to a read, written by the server from its result. A second model call would add time and errors."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from approvals import wording
from approvals.reports import sentences
from copilot.agent.work import Work
from copilot.planner import steps, targets
from copilot.planner.intents import Intent
from copilot.planner.targets import Leave

Result = dict[str, Any]
MOST_ROWS = 20


@dataclass
class Table:
    head: list[str]
    rows: list[list[str]]


@dataclass
class Answer:
    text: str
    table: Table | None = None
    leave_ids: list[str] = field(default_factory=list)


def write_reply(work: Work) -> None:
    plan = [Intent.model_validate(each) for each in work.turn.plan]
    # A resume adds nothing to read, and must not lose what the first run wrote.
    if not plan or work.turn.reply:
        return
    answers = [answer for intent in plan for answer in _answers(work, intent)]
    work.turn.reply = "\n".join(dict.fromkeys(answer.text for answer in answers if answer.text))
    work.turn.tables = [asdict(answer.table) for answer in answers if answer.table]
    work.turn.focus = [leave_id for answer in answers for leave_id in answer.leave_ids]


def _answers(work: Work, intent: Intent) -> list[Answer]:
    if intent.verb in ("chat", "answer"):
        return [
            Answer(
                _(
                    "I can file, change or cancel leave, and look up balances, rules and who is away. "
                    "Tell me the day and the type of leave, or ask a question."
                )
            )
        ]
    wanted = steps.steps_for(work, intent)
    if not wanted:
        return [Answer(_("I could not find that person. Give their name or employee id."))]
    if wanted[-1].tool == "search_leaves":
        leaves = steps.found(work, intent)
        return [] if leaves is None else [_leaves(intent, leaves)]
    results = [(step.tool, work.result_of(step.tool, step.arguments)) for step in wanted]
    return [
        WRITERS[tool](work, intent, result)
        for tool, result in results
        if tool in WRITERS and result and "error" not in result
    ]


def _status(code: str) -> str:
    names = {
        "draft": _("Draft"),
        "submitted": _("Submitted"),
        "approved": _("Approved"),
        "taken": _("Taken"),
        "withdrawn": _("Withdrawn"),
        "rejected": _("Rejected"),
        "cancelled": _("Cancelled"),
    }
    return names.get(code, code)


def _when(record: Result) -> str:
    return wording.iso_period(record["start"], record["end"])


def _leaves(intent: Intent, leaves: list[Leave]) -> Answer:
    if not leaves:
        if intent.leave_id:
            return Answer(_("There is no leave %(id)s among those you can see.") % {"id": intent.leave_id})
        return Answer(_("I found no such leave among those you can see."))
    shown = leaves[:MOST_ROWS]
    rows = [
        [
            each["leave_id"],
            each["employee_name"],
            each["leave_type_name"],
            _when(each),
            wording.hours(each["hours"]),
            _status(each["status"]),
        ]
        for each in shown
    ]
    if len(leaves) > len(shown) or len(leaves) >= targets.SEARCH_LIMIT:
        text = _("Here are the latest %(count)s. The list of leaves has them all.") % {"count": len(shown)}
    else:
        text = _("Leaves found: %(count)s.") % {"count": len(shown)}
    head = [_("Leave"), _("Applicant"), _("Type"), _("When"), _("Hours"), _("Status")]
    return Answer(text, Table(head, rows), [each["leave_id"] for each in shown])


def _leave(work: Work, intent: Intent, leave: Result) -> Answer:
    values = {
        "id": leave["leave_id"],
        "name": leave["employee_name"],
        "type": leave["leave_type_name"],
        "when": _when(leave),
        "hours": wording.hours_and_days(leave["hours"], leave["day_hours"]),
        "status": _status(leave["status"]).lower(),
    }
    text = sentences(
        _("%(id)s (%(name)s, %(type)s, %(when)s, %(hours)s) has the status: %(status)s.") % values,
        _("Waiting for %(names)s.") % {"names": leave["waiting_for"]} if leave.get("waiting_for") else "",
    )
    rows = [[_("Reason"), leave["reason"]]] if leave["reason"] else []
    if handover := leave.get("handover"):
        rows.append([_("Covered by"), handover["name"]])
    rows += [[comment["name"], comment["text"]] for comment in leave["comments"][-MOST_ROWS:]]
    return Answer(text, Table([], rows) if rows else None, [leave["leave_id"]])


def _balance(work: Work, intent: Intent, result: Result) -> Answer:
    asked = {mention.code for mention in work.noticed.types}
    balances = [
        each for each in result["balances"] if each["leave_type"] in asked or (not asked and each["granted_hours"])
    ]
    if intent.verb == "policy":
        balances = [each for each in balances if each["granted_hours"]]
    if not balances:
        return Answer("")
    rows = [
        [
            each["leave_type_name"],
            wording.hours_and_days(each["remaining_hours"], each["day_hours"]),
            *(wording.hours(each[name]) for name in ("granted_hours", "used_hours", "pending_hours")),
            wording.day(date.fromisoformat(each["expires_on"])) if each["expires_on"] else "–",
        ]
        for each in balances
    ]
    values = {"name": result["employee_name"], "type": rows[0][0], "left": rows[0][1]}
    text = _("%(name)s has %(left)s of %(type)s left.") if len(rows) == 1 else _("The balances of %(name)s:")
    head = [_("Type"), _("Remaining"), _("Granted"), _("Used"), _("Pending"), _("Valid until")]
    return Answer(text % values, Table(head, rows))


def _away(work: Work, intent: Intent, result: Result) -> Answer:
    first, last = (wording.day(date.fromisoformat(result[name][:10])) for name in ("start", "end"))
    values = {"days": first if first == last else f"{first} – {last}"}
    ids = [person.employee_id for person in intent.people]
    away = [each for each in result["away"] if not ids or each["employee_id"] in ids]
    if away:
        table = Table(
            [pgettext("person", "Name"), _("Away")], [[each["name"], _when(each)] for each in away[:MOST_ROWS]]
        )
        more = _("The calendar shows them all.") if len(away) > MOST_ROWS else ""
        return Answer(sentences(_("Away on %(days)s:") % values, more), table)
    if intent.people:
        values["names"] = wording.listed([person.name for person in intent.people])
        return Answer(_("No approved leave is on record for %(names)s on %(days)s.") % values)
    return Answer(_("Nobody is away on %(days)s.") % values)


def _policy(work: Work, intent: Intent, result: Result) -> Answer:
    asked = {mention.code for mention in work.noticed.types}
    names = {each["leave_type"]: each["name"] for each in result["leave_types"]}
    rows = [
        [each["name"], each["amount"], each["pay"], _remarks(each, names)]
        for each in result["leave_types"]
        if not asked or each["leave_type"] in asked
    ]
    text = _("These are the rules in force. Your manager approves leave, and over %(hours)s so does theirs.")
    table = Table([_("Type"), _("Amount"), _("Pay"), _("Notes")], rows)
    return Answer(text % {"hours": wording.hours(result["long_leave_hours"])}, table)


def _remarks(rule: Result, names: dict[str, str]) -> str:
    linked = names.get(rule["counts_toward"] or "")
    unit = _("Taken in units of %(unit)s.") % {"unit": wording.hours(rule["unit_hours"])}
    return sentences(
        _("Proof may be asked for.") if rule["needs_proof"] else _("No proof is needed."),
        "" if rule["can_be_rejected"] else _("It cannot be rejected."),
        _("It also counts toward %(type)s.") % {"type": linked} if linked else "",
        _("It is counted in calendar days.") if rule["counts_calendar_days"] else unit,
        rule["note"],
    )


def _inbox(work: Work, intent: Intent, result: Result) -> Answer:
    mine, theirs = result["waiting_for_me"], result["waiting_for_others"]
    if not mine and not theirs:
        return Answer(_("Nothing waits for you, and you are not waiting for anyone."))
    rows = [[each["leave_id"], each["summary"], _("Waiting for you")] for each in mine]
    rows += [[each["leave_id"], each["summary"], each["message"]] for each in theirs]
    text = _("Waiting for you: %(mine)s. Waiting for others: %(theirs)s.") % {"mine": len(mine), "theirs": len(theirs)}
    table = Table([_("Leave"), _("Request"), _("Status")], rows[:MOST_ROWS])
    return Answer(text, table, [each["leave_id"] for each in mine or theirs])


def _people(work: Work, intent: Intent, result: Result) -> Answer:
    ids = [person.employee_id for person in intent.people] or [work.noticed.caller_id]
    lines = [
        (
            _("%(name)s (%(employee_id)s, %(department)s) reports to %(manager_name)s.")
            if person["manager_id"]
            else _("%(name)s (%(employee_id)s, %(department)s) has no manager, so HR approves their leave.")
        )
        % person
        for person in result["employees"]
        if person["employee_id"] in ids
    ]
    return Answer("\n".join(lines))


WRITERS: dict[str, Callable[[Work, Intent, Result], Answer]] = {
    "get_leave": _leave,
    "get_leave_balance": _balance,
    "who_is_away": _away,
    "list_leave_types": _policy,
    "list_approvals": _inbox,
    "list_employees": _people,
}
