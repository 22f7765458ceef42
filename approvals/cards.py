"""An approval as one reader sees it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from approvals import access
from approvals.base.refusals import NotFound
from approvals.locale import card_language, name_of
from approvals.models import Approval, Origin, Step
from approvals.registry import AnswerForm, CorrectableType, Description, approval_types, rules
from approvals.status_text import names, report


@dataclass(frozen=True)
class Card:
    approval: Approval
    description: Description
    facts: list[tuple[str, str]]
    steps: list[tuple[str, str, Step]]
    report: str
    form: AnswerForm | None
    from_someone_else: bool
    is_own: bool
    language: str

    @property
    def marked_facts(self) -> list[tuple[str, str, str]]:
        marks = self.description.marks if self.approval.is_open else {}
        return [(label, value, marks.get(label, "")) for label, value in self.facts]

    @property
    def is_correctable(self) -> bool:
        is_to_confirm = self.form is not None and access.waits_for_requester(self.approval)
        return is_to_confirm and isinstance(approval_types[self.approval.action], CorrectableType)

    @property
    def containers(self) -> list[str]:
        """Where a pushed card belongs on a page that does not show it yet, best place first."""
        if not self.approval.is_open:
            return []
        beside_subject = f"cards-of-{self.approval.subject}"
        if self.form is None:
            return [beside_subject, "asked-cards"] if self.is_own else [beside_subject]
        if self.is_put_off:
            return [beside_subject, "later-cards"]
        return [beside_subject, "waiting-cards", *(["tray"] if self.from_someone_else else [])]

    @property
    def is_workflow(self) -> bool:
        return self.approval.origin == Origin.WORKFLOW

    @property
    def is_put_off(self) -> bool:
        return access.is_put_off(self.approval)

    @property
    def exact_call(self) -> str:
        call = self.approval.call or {"action": self.approval.action}
        return json.dumps({**call, "bound": self.approval.arguments}, ensure_ascii=False, indent=2)


def card_for(user: User, approval: Approval) -> Card:
    return cards_for(user, [approval])[0]


def cards_for(user: User, approvals: Sequence[Approval]) -> list[Card]:
    languages = {approval.id: card_language(user, approval) for approval in approvals}
    made: dict[str, Card] = {}
    for language in set(languages.values()):
        with translation.override(language):
            cards = _cards(user, [each for each in approvals if languages[each.id] == language])
        made |= {card.approval.id: card for card in cards}
    return [made[approval.id] for approval in approvals]


def _cards(user: User, approvals: Sequence[Approval]) -> list[Card]:
    answerers = access.answerers_of_each(approvals)
    shown: dict[str, tuple[Description, list[tuple[str, str]]]] = {}
    whole = [approval for approval in approvals if not approval.is_erased]
    for name in {approval.action for approval in whole}:
        shown |= approval_types[name].show_each([approval for approval in whole if approval.action == name])
    shown |= {each.id: (Description(_("Discarded"), [], ""), []) for each in approvals if each.is_erased}
    return [_card(user, approval, answerers[approval.id], *shown[approval.id]) for approval in approvals]


def _card(
    user: User, approval: Approval, answerers: list[User], description: Description, context: list[tuple[str, str]]
) -> Card:
    may_answer = user in answerers
    if (
        description.url
        and not approval.is_open
        and not approval_types[approval.action].may_open_subject(user, approval)
    ):
        description = replace(description, url="")
    return Card(
        approval=approval,
        description=description,
        facts=description.facts + context,
        steps=[
            (
                str(rules[step.rule].label),
                names(answerers) if step.status == Step.Status.WAITING else name_of(step.answered_by),
                step,
            )
            for step in approval.steps.all()
        ],
        report="" if may_answer and not access.is_put_off(approval) else report(approval, answerers),
        form=approval_types[approval.action].answer_form(approval) if may_answer else None,
        from_someone_else=approval.requester != user,
        is_own=user in (approval.requester, approval.applicant),
        language=translation.get_language(),
    )


class LiveCards:
    def render(self, user: User, key: str) -> dict[str, Any]:
        try:
            approval = access.get_approval(user, key)
        except NotFound:
            return {"remove": key}
        return {"html": render_to_string("approvals/card.html", {"card": card_for(user, approval)})}

    def missed(self, user: User, since: datetime, shown: Sequence[str]) -> list[str]:
        relevant = {*shown, *(approval.id for approval in [*access.waiting_for(user), *access.awaited_by(user)])}
        changed = Approval.objects.filter(id__in=relevant, changed_at__gte=since).order_by("created_at")
        return list(changed.values_list("id", flat=True))
