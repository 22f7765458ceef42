"""Who may answer a step. Resolved each time it is asked, so a card follows a change of manager."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import F, Q, prefetch_related_objects
from django.utils.translation import gettext_lazy as _

from approvals import access
from approvals.models import Approval, Origin, Step
from approvals.registry import ApproverRule
from approvals.status_text import names
from leaveapp.accounting import quotas
from leaveapp.models import Leave
from leaveapp.organisation import reporting_lines
from leaveapp.policies.leave_rules import is_long

NOTHING = Q(pk__in=[])


def may_fall_to_hr() -> Q:
    """Keeps every approval but the usual one: someone's own request, waiting in good time for their manager."""
    unusual = Q(escalated_at__isnull=False) | Q(rule=reporting_lines.SECOND_STEP)
    return (
        Q(id__in=Step.objects.filter(unusual, status=Step.Status.WAITING).values("approval"))
        | Q(applicant__employee__manager=None)
        | Q(applicant__employee__manager__user__is_active=False)
        | ~Q(requester=F("applicant"))
    )


class ManagerRule(ApproverRule):
    name = "manager"
    label = _("Manager")
    level = 0

    def narrow(self, user: User) -> Q:
        if not hasattr(user, "employee"):
            return NOTHING
        acting = reporting_lines.acting_as(user.employee)
        near = Q(applicant__employee__manager__in=acting) | Q(applicant__employee__manager__manager__in=acting)
        return near | may_fall_to_hr() if user.employee.is_hr else near

    def answerers(self, approvals: Sequence[Approval]) -> dict[str, list[User]]:
        approvers = reporting_lines.Approvers(approval.applicant_id for approval in approvals)
        found = {}
        for approval in approvals:
            barred = {approval.applicant_id, *(step.answered_by_id for step in approval.steps.all())}
            if approval.origin == Origin.WORKFLOW:
                barred.add(approval.requester_id)
            escalated = bool((step := approval.waiting_step) and step.escalated_at)
            found[approval.id] = approvers.of(approval.applicant_id, self.level, barred, escalated)
        return found


class SecondRule(ManagerRule):
    name = reporting_lines.SECOND_STEP
    label = _("Second approval")
    level = 1

    def narrow(self, user: User) -> Q:
        # The manager rule's filter already keeps these.
        return NOTHING


class AnsweringRule(ApproverRule):
    """The caller, for as long as they may answer the workflow card that they are answering through a tool."""

    name = "answering"
    label = _("Manager")
    is_the_requesters = True

    def narrow(self, user: User) -> Q:
        return Q(requester=user)

    def answerers(self, approvals: Sequence[Approval]) -> dict[str, list[User]]:
        workflows = list(access.approvals().filter(id__in=[each.arguments["workflow"] for each in approvals]))
        allowed = access.answerers_of_each(workflows)
        return {
            each.id: [each.requester] if each.requester in allowed.get(each.arguments["workflow"], []) else []
            for each in approvals
        }


def add_second_step(approval: Approval) -> None:
    """Queue it behind the manager's, unless it is there. The caller holds the approval's lock."""
    steps = approval.steps.all()
    if all(step.rule != SecondRule.name for step in steps):
        Step.objects.create(approval=approval, position=len(steps) + 1, rule=SecondRule.name)
        approval.refresh_from_db(fields=["steps"])
        prefetch_related_objects([approval], "steps")


def approvers_for(leave: Leave, level: int = 0, also_barred: Sequence[int] = ()) -> list[User]:
    applicant = leave.employee.user_id
    return reporting_lines.Approvers([applicant]).of(applicant, level, {applicant, *also_barred})


def approval_chain(leave: Leave, filer_id: int) -> str:
    return " → ".join(map(names, approval_steps(leave, filer_id)))


def approval_steps(leave: Leave, filer_id: int) -> list[list[User]]:
    """Who would approve it if this user submitted it now, step by step."""
    first = approvers_for(leave, also_barred=[filer_id])
    barred = [filer_id, *(user.pk for user in first[:1])]
    second = approvers_for(leave, level=1, also_barred=barred) if is_long(leave) else []
    hr = [user for user in reporting_lines.hr_users() if user != leave.employee.user] if quotas.missing(leave) else []
    last = [] if any(step and set(step) <= set(hr) for step in (first, second)) else hr
    return [first, *(step for step in (second, last) if step)]
