"""Everything about leave that needs a person's accept, as actions and rules for `approvals`."""

from approvals.registry import register
from leaveapp.questions.announcing import AnnounceAbsence
from leaveapp.questions.answering import AnswerLeave
from leaveapp.questions.converting import ConvertLeave
from leaveapp.questions.rules import AnsweringRule, ManagerRule, SecondRule
from leaveapp.questions.submitting import SubmitLeave
from leaveapp.questions.undoing import CancelLeave, WithdrawLeave
from leaveapp.questions.workflow import ApproveLeave


def register_all() -> None:
    register(ManagerRule(), SecondRule(), AnsweringRule())
    register(ApproveLeave(), SubmitLeave(), AnswerLeave(), WithdrawLeave(), CancelLeave())
    register(ConvertLeave(), AnnounceAbsence())
