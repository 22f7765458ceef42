"""HR's changes to the policy. Open periods are trued up to it; ended ones stay as they were."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import transaction
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from approvals import audit
from approvals.actor import Actor
from approvals.base.refusals import Refusal
from leaveapp.accounting import periods
from leaveapp.models import LeaveRule, LeaveType, SeniorityStep
from leaveapp.organisation import access


@contextmanager
def changing_policy(actor: Actor, leave_type: LeaveType) -> Iterator[None]:
    """Wrap any edit of a type, its rules or their seniority steps."""
    access.require_hr(actor)
    code = leave_type.code
    with transaction.atomic():
        yield
        rules = LeaveRule.objects.filter(leave_type=code).prefetch_related("steps")
        audit.record_write("policy_changed", code, actor, rules=list(map(_as_text, rules)))
        periods.policy_changed()


def copy_rule(actor: Actor, rule: LeaveRule, effective_from: date) -> LeaveRule:
    """The same rule from another day on, ready to be edited."""
    with changing_policy(actor, rule.leave_type):
        if rule.leave_type.rules.filter(effective_from=effective_from).exists():
            raise Refusal(_("A rule of this type starts on that day already. Edit that one."), field="effective_from")
        copy = LeaveRule.objects.get(id=rule.id)
        copy.pk, copy.effective_from = None, effective_from
        copy.save(force_insert=True)
        SeniorityStep.objects.bulk_create(
            SeniorityStep(rule=copy, months=step.months, days=step.days) for step in rule.steps.all()
        )
    return copy


def _as_text(rule: LeaveRule) -> dict[str, str]:
    fields = {name: str(value) for name, value in model_to_dict(rule, exclude=["id", "leave_type"]).items()}
    return fields | {"steps": ", ".join(map(str, rule.steps.all()))}
