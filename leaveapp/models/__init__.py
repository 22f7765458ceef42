from leaveapp.models.company import CalendarDay, Company, Schedule
from leaveapp.models.leaves import Comment, Handover, Leave, LeaveEvent, Status
from leaveapp.models.ledger import Grant, LedgerEntry
from leaveapp.models.mail import Mail
from leaveapp.models.people import Delegation, Employee, ScheduleChange
from leaveapp.models.policy import LeaveRule, LeaveType, SeniorityStep
from leaveapp.models.tokens import Operation, Token

__all__ = [
    "CalendarDay",
    "Comment",
    "Company",
    "Delegation",
    "Employee",
    "Grant",
    "Handover",
    "Leave",
    "LeaveEvent",
    "LeaveRule",
    "LeaveType",
    "LedgerEntry",
    "Mail",
    "Operation",
    "Schedule",
    "ScheduleChange",
    "SeniorityStep",
    "Status",
    "Token",
]
