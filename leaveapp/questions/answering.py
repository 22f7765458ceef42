from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from approvals import access as cards
from approvals.actor import Actor
from approvals.deciding import decide
from approvals.models import Answer, Approval, Origin
from approvals.refusals import Forbidden
from approvals.registry import Description, Proposal
from approvals.reports import names, report
from leaveapp import access, transitions
from leaveapp.actions.notes import checked_text
from leaveapp.models import Status
from leaveapp.questions.about_a_leave import LeaveQuestion, comment_on, leave_of, where_it_stands
from leaveapp.questions.rules import AnsweringRule, approvers_for
from leaveapp.questions.surroundings import Facts, Surroundings
from leaveapp.questions.workflow import check_rejectable, open_workflow


class AnswerLeave(LeaveQuestion):
    """An approver approves or rejects through a tool. Their accept answers the leave's own workflow card."""

    name = "answer_leave"
    origin = Origin.ELICITATION
    warns_of_absences = True

    def propose(self, actor: Actor, request: Mapping[str, Any]) -> Proposal:
        leave = access.get_leave_to_change(actor, request["leave_id"])
        workflow = open_workflow(leave.id)
        if workflow is None:
            then = _("Then %(names)s can approve it.") % {"names": names(approvers_for(leave))}
            raise transitions.out_of_order(leave, then if leave.status == Status.DRAFT else "")
        answerers = cards.answerers(workflow)
        if actor.user not in answerers:
            own = actor.user == workflow.applicant
            message = (
                _("Nobody approves their own leave. %(id)s waits for %(names)s.")
                if own
                else _("You are not the approver of %(id)s. It waits for %(names)s.")
            )
            raise Forbidden(message % {"id": leave.id, "names": names(answerers)})
        if request["status"] == Status.REJECTED:
            check_rejectable(leave)
        return self.proposal(
            leave,
            [AnsweringRule.name],
            new_status=str(Status(request["status"])),
            note=checked_text(request.get("note") or "", "note"),
            workflow=workflow.id,
            workflow_version=workflow.version,
        )

    def current_arguments(self, approval: Approval) -> dict[str, Any] | None:
        workflow, terms = open_workflow(approval.subject), super().current_arguments(approval)
        return terms | {"workflow": workflow.id, "workflow_version": workflow.version} if workflow and terms else None

    def describe(self, approval: Approval) -> Description:
        note = [(_("Note"), approval.arguments["note"])] if approval.arguments["note"] else []
        if approval.arguments["new_status"] == Status.APPROVED:
            consequence = _("Accept gives your approval. Otherwise it stays submitted.")
            return self.description(approval, _("Approve %(name)s's leave?"), consequence, note)
        consequence = _("Accept rejects it. Otherwise it stays submitted.")
        return self.description(approval, _("Reject %(name)s's leave?"), consequence, note)

    def context(self, approval: Approval) -> Facts:
        around = Surroundings([approval.subject])
        return [*around.balance_after(approval.subject), *around.also_away(approval.subject)]

    def perform(self, approval: Approval, actor: Actor) -> dict[str, Any]:
        terms = approval.arguments
        answer = Answer.ACCEPT if terms["new_status"] == Status.APPROVED else Answer.DECLINE
        comment = {"comment": comment_on(approval) or terms["note"]}
        workflow = decide(actor, terms["workflow"], answer, comment, terms["workflow_version"])
        return {"status": leave_of(approval).status, "continues_in": workflow.id if workflow.is_open else None}

    def report(self, approval: Approval) -> str:
        if approval.status != Approval.Status.ACCEPTED:
            return where_it_stands(approval)
        return report(cards.approvals().get(id=approval.arguments["workflow"]))
