"""The one way to answer an approval, whatever the door."""

import json
from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils.translation import gettext as _

from approvals import access, audit, lifecycle, signals
from approvals.actor import Actor
from approvals.base import clock, trace
from approvals.base.refusals import Conflict, Forbidden, Refusal
from approvals.models import Answer, Approval, Origin, Step, fingerprint
from approvals.registry import approval_types, rules
from approvals.status_text import names, report

_STEP_STATUS = {
    Answer.ACCEPT: Step.Status.ACCEPTED,
    Answer.DECLINE: Step.Status.DECLINED,
    Answer.CANCEL: Step.Status.CANCELLED,
    Answer.RETURN: Step.Status.RETURNED,
}


def decide(
    actor: Actor,
    approval_id: str,
    answer: str,
    payload: Mapping[str, Any] | None = None,
    version: str | None = None,
) -> Approval:
    """Store an answer and, if it is the last one needed, act on it in the same transaction.

    `version` is the `Approval.version` that the person was shown. A door passes what it was sent, and an empty one
    is refused. None is only for the server's own code, such as the demo's, which shows nobody a card.
    """
    if answer not in Answer.values:
        raise Refusal(_("The answer must be accept, decline, cancel or return."))
    if not actor.may_write:
        raise Forbidden(_("This token is read-only."))
    with transaction.atomic():
        approval = lifecycle.locked(access.get_approval(actor.user, approval_id))
        lifecycle.close_if_stale(approval)
        if step := approval.waiting_step:
            with trace.following(approval.trace_id):
                _answer(approval, step, actor, Answer(answer), payload or {}, version)
            return approval
    # Raised outside the transaction, so that closing a stale card is kept.
    raise already_closed(approval)


def already_closed(approval: Approval) -> Conflict:
    return Conflict(_("This card is already closed. %(report)s") % {"report": report(approval)})


def _answer(
    approval: Approval, step: Step, actor: Actor, answer: Answer, payload: Mapping[str, Any], version: str | None
) -> None:
    answerers = access.answerers(approval)
    require_answerer(actor, answerers)
    if _needs_authority(approval, step, actor, answer) and not actor.may_approve:
        raise Forbidden(_("This token may not approve. Answer in the browser, or use a token that may."))
    if version is not None:
        require_version(approval, version)

    carried = _clean_payload(approval, answer, payload)
    shown = audit.card_text(approval)
    audit.record(audit.Event.ANSWERED, approval, actor, step=step.position, answer=answer, payload=carried, card=shown)

    if answer == Answer.CANCEL and approval.origin == Origin.WORKFLOW:
        already_put_off, step.put_off_at = step.put_off_at, clock.now()
        step.save()
        if already_put_off:
            return
    else:
        step.status, step.payload = _STEP_STATUS[answer], carried
        step.answered_by, step.answered_at, step.door = actor.user, clock.now(), actor.door
        step.save()
        _act(approval, step, actor, answer)

    lifecycle.announce(approval, answerers)
    signals.progressed.send(Approval, approval=approval)
    lifecycle.close_stale(approval.subject)


def require_answerer(actor: Actor, answerers: list[User]) -> None:
    if actor.user not in answerers:
        raise Forbidden(_("This card is not yours to answer. It waits for %(names)s.") % {"names": names(answerers)})


def require_version(approval: Approval, version: str) -> None:
    if not version:
        raise Refusal(_("An answer must name the version of the card that it saw. Read the card, then answer."))
    if version != approval.version:
        raise Conflict(_("This card has changed since you saw it. Read it again, then answer."))


def _needs_authority(approval: Approval, step: Step, actor: Actor, answer: Answer) -> bool:
    dropping_own_request = (
        answer != Answer.ACCEPT and approval.origin != Origin.WORKFLOW and step.position == 1
    ) and approval.requester == actor.user
    return rules[step.rule].is_authority and not dropping_own_request


def _clean_payload(approval: Approval, answer: Answer, payload: Mapping[str, Any]) -> dict[str, Any]:
    if answer != Answer.ACCEPT:
        payload = {"comment": payload.get("comment")}
    form = approval_types[approval.action].answer_form(approval, payload)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal(f"{form.fields[name].label}: {errors[0]}", field=name)
    if answer == Answer.RETURN:
        if approval.origin != Origin.WORKFLOW:
            raise Refusal(_("This card cannot be sent back. Accept, decline or cancel it."))
        if not form.cleaned_data["comment"]:
            raise Refusal(_("Write a comment that says what should change."), field="comment")
    given = {name: value for name, value in form.cleaned_data.items() if value}
    return dict(json.loads(json.dumps(given, cls=DjangoJSONEncoder)))


def _act(approval: Approval, step: Step, actor: Actor, answer: Answer) -> None:
    action, status = approval_types[approval.action], Approval.Status
    if answer == Answer.DECLINE:
        lifecycle.settle(approval, status.DECLINED, actor, lambda: action.declined(approval, actor))
    elif answer == Answer.RETURN:
        lifecycle.settle(approval, status.RETURNED, actor, lambda: action.returned(approval, actor))
    elif answer == Answer.CANCEL:
        lifecycle.settle(approval, status.CANCELLED, actor)
    else:
        action.step_accepted(approval, step, actor)
        # What the accept carried is part of what was accepted, and of what the next step is asked.
        approval.arguments = action.current_arguments(approval)
        approval.fingerprint = fingerprint(approval.arguments)
        if not lifecycle.open_next_step(approval):
            lifecycle.settle(approval, status.ACCEPTED, actor, lambda: action.perform(approval, actor))
