"""The only ways to fetch approvals for a person."""

from collections import defaultdict
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from approvals.base.refusals import NotFound
from approvals.models import Approval, Step
from approvals.registry import approval_types, rules


def approvals() -> QuerySet[Approval]:
    steps = Prefetch("steps", Step.objects.select_related("answered_by"))
    return Approval.objects.select_related("requester", "applicant").prefetch_related(steps)


def may_see(user: User, approval: Approval) -> bool:
    if approval.is_private and user.pk not in (approval.requester_id, approval.applicant_id):
        return False
    return approval_types[approval.action].may_see(user, approval)


def get_approval(user: User, approval_id: str) -> Approval:
    approval = approvals().filter(id=approval_id).first()
    if approval is None or not may_see(user, approval):
        raise NotFound(_("There is no such card for you. It may have moved to someone else."))
    return approval


def answerers_of_each(batch: Sequence[Approval]) -> dict[str, list[User]]:
    by_rule = defaultdict(list)
    for approval in batch:
        if step := approval.waiting_step:
            by_rule[step.rule].append(approval)
    found: dict[str, list[User]] = {approval.id: [] for approval in batch}
    for name, group in by_rule.items():
        found |= rules[name].answerers(group)
    return found


def answerers(approval: Approval) -> list[User]:
    return answerers_of_each([approval])[approval.id]


def waits_for_requester(approval: Approval) -> bool:
    step = approval.waiting_step
    return step is not None and rules[step.rule].is_the_requesters


def waiting_for(user: User) -> list[Approval]:
    """What this person may answer now, oldest first."""
    return _waiting_among(approvals(), user)


def asked_of(user: User) -> list[Approval]:
    """`waiting_for`, less the person's own confirmations. Those depend on what they may see, and these do not."""
    own = [rule.name for rule in rules.values() if rule.is_the_requesters]
    confirmations = Step.objects.filter(status=Step.Status.WAITING, rule__in=own).values("approval")
    return _waiting_among(approvals().exclude(id__in=confirmations), user)


def _waiting_among(some: QuerySet[Approval], user: User) -> list[Approval]:
    narrowed = Q()
    for rule in rules.values():
        narrowed |= rule.narrow(user)
    candidates = list(some.filter(narrowed, status=Approval.Status.OPEN).order_by("created_at", "id"))
    allowed = answerers_of_each(candidates)
    return [approval for approval in candidates if user in allowed[approval.id]]


def is_put_off(approval: Approval) -> bool:
    step = approval.waiting_step
    return step is not None and step.put_off_at is not None


def waiting_count(user: User) -> int:
    return sum(not is_put_off(approval) for approval in waiting_for(user))


def awaited_by(user: User) -> list[Approval]:
    """What this person asked for, or is the subject of, that now waits for someone else."""
    own = Q(requester=user) | Q(applicant=user)
    candidates = list(approvals().filter(own, status=Approval.Status.OPEN).order_by("created_at", "id"))
    allowed = answerers_of_each(candidates)
    return [each for each in candidates if user not in allowed[each.id] and may_see(user, each)]


def recently_settled(user: User, limit: int) -> list[Approval]:
    answered = Step.objects.filter(answered_by=user).values("approval")
    involved = approvals().filter(Q(requester=user) | Q(applicant=user) | Q(id__in=answered))
    latest = involved.exclude(status=Approval.Status.OPEN).order_by("-settled_at")[:limit]
    return [approval for approval in latest if may_see(user, approval)]
