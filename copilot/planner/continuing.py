"""A message that answers a question, or corrects a request that was never filed, completes the earlier intent."""

from approvals.models import Approval
from copilot.agent import timing
from copilot.agent.noticing import Person, leave_ids_in
from copilot.agent.work import Work
from copilot.planner.intents import Intent


def earlier_plan(work: Work) -> list[Intent]:
    return [Intent.model_validate(each) for each in work.memory.previous.plan] if work.memory.previous else []


def is_a_button(work: Work) -> bool:
    return work.turn.message in work.memory.choices


def with_earlier(work: Work, chosen: list[Intent]) -> list[Intent]:
    earlier, previous = earlier_plan(work), work.memory.previous
    for each in chosen:
        # "Move my sick leave to Friday" names a leave by its type. Only a draft just spoken of gets both changed.
        if each.verb == "change" and each.when and not (each.leave_id or each.old_type or work.memory.unfinished):
            each.old_type = each.leave_type
    if len(chosen) > 1 or not earlier or previous is None:
        return chosen
    new = chosen[0]
    if previous.questions:
        asked_about = [each for each in earlier if _is_incomplete(each)] or earlier
        if _answers(new, asked_about[0]):
            return [_completed(work, _what_remains(each, work), new) for each in asked_about]
    if new.verb == "change" and not new.leave_id and (unfiled := _unfiled(work, earlier)):
        return [_completed(work, unfiled, new)]
    return chosen


def _is_incomplete(intent: Intent) -> bool:
    if intent.verb != "book":
        return False
    return not intent.leave_type or bool(timing.what_is_missing(intent.when)) or len(intent.cover) > 1


def _answers(new: Intent, asked_about: Intent) -> bool:
    """A small model often calls an answer by the name of the action that it completes."""
    if new.verb in ("answer", "chat") or (new.verb == "change" and asked_about.verb in ("book", "change")):
        return new.verb != "chat" or asked_about.verb == "comment"
    is_whole_request = bool(new.leave_type and new.when and new.when.first)
    same_person = new.who == "me" or asked_about.who != "me"
    return new.verb == asked_about.verb and not (new.verb == "book" and (is_whole_request or not same_person))


def _what_remains(intent: Intent, work: Work) -> Intent:
    """A leave whose card went out while the cover was still unclear needs only its handover."""
    previous = work.memory.previous
    filed = [call.leave_id for call in previous.calls.all() if call.tool == "request_time_off"] if previous else []
    if intent.verb == "book" and intent.leave_type and not timing.what_is_missing(intent.when) and any(filed):
        return Intent(verb="handover", cover=intent.cover, leave_id=next(filter(None, filed)))
    return intent


def _unfiled(work: Work, earlier: list[Intent]) -> Intent | None:
    """The last request, if the server refused it or its draft was discarded."""
    calls = [call for call in work.memory.previous.calls.all() if call.is_write] if work.memory.previous else []
    gone = [not call.leave_id or (call.approval and call.approval.status == Approval.Status.DECLINED) for call in calls]
    bookings = [each for each in earlier if each.verb == "book"]
    return next((each for each, is_gone in zip(bookings, gone, strict=False) if is_gone), None)


def _completed(work: Work, old: Intent, new: Intent) -> Intent:
    picked = work.picked_choice()
    intent = old.model_copy()
    intent.leave_id = new.leave_id or next(iter(leave_ids_in(picked)), None) or old.leave_id
    if len(old.people) > 1 or old.who == "other":
        intent.people = _narrowed(old.people, work, picked)
        intent.who = "named" if intent.people else old.who
    elif len(old.cover) > 1 or (old.verb == "handover" and not old.cover):
        intent.cover = _narrowed(old.cover, work, picked)
    if intent.leave_id != old.leave_id:
        # The rest of a leave's label only describes it.
        return intent
    if old.verb == "comment" and not old.text and (old.leave_id or not work.memory.choices):
        intent.text = work.turn.message
        return intent
    answers_type_only = old.verb == "book" and new.verb != "change" and old.leave_type and not _is_only_one(work)
    intent.leave_type = old.leave_type if answers_type_only else new.leave_type or old.leave_type
    intent.when = timing.corrected(old.when, new.when)
    intent.status, intent.text = new.status or old.status, new.text or old.text
    intent.message = f"{old.message}\n{new.message}"
    return intent


def _is_only_one(work: Work) -> bool:
    return len(earlier_plan(work)) == 1


def _narrowed(candidates: list[Person], work: Work, picked: str) -> list[Person]:
    if chosen := [person for person in candidates if picked.endswith(person.employee_id)]:
        return chosen
    return work.noticed.people or candidates
