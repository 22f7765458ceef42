"""Everything about leave that needs a person's accept, as actions and rules for `approvals`."""

from approvals.registry import register
from leaveapp.questions.announcing import AnnounceAbsence
from leaveapp.questions.answering import AnswerLeave
from leaveapp.questions.converting import ConvertLeave
from leaveapp.questions.delegating import DelegateApprovals, DelegatorRule
from leaveapp.questions.moving import MoveLeave
from leaveapp.questions.quota_step import QuotaRule
from leaveapp.questions.rules import AnsweringRule, ManagerRule, SecondRule
from leaveapp.questions.submitting import SubmitLeave
from leaveapp.questions.undoing import CancelLeave, WithdrawLeave
from leaveapp.questions.workflow import ApproveLeave


def register_all() -> None:
    register(ManagerRule(), SecondRule(), QuotaRule(), AnsweringRule(), DelegatorRule())
    register(ApproveLeave(), SubmitLeave(), AnswerLeave(), WithdrawLeave(), CancelLeave())
    register(MoveLeave(), ConvertLeave(), AnnounceAbsence(), DelegateApprovals())
