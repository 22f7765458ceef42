"""The demo company's people, and short ways for a test to act as them."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.contrib.auth.models import User

from approvals import access
from approvals.actor import Actor
from approvals.deciding import decide
from leaveapp import balances
from leaveapp.actions import filing
from leaveapp.models import Employee
from leaveapp.questions.workflow import open_workflow
from leaveapp.spans import Asked

TAIPEI = ZoneInfo("Asia/Taipei")
NOW = datetime(2026, 12, 9, 10, tzinfo=TAIPEI)


def user(username):
    return User.objects.get(username=username)


def actor(username, **how):
    return Actor(user(username), **how)


def moment(text):
    return text and (datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text))


def file(username, leave_type, start, end=None, reason="", **more):
    return filing.file(actor(username), leave_type, Asked(moment(start), moment(end), **more), reason)


def approve(leave):
    while workflow := open_workflow(leave.id):
        decide(Actor(access.answerers(workflow)[0]), workflow.id, "accept")
    leave.refresh_from_db()
    return leave


def balance(username, leave_type, on=None):
    found = balances.balances(Employee.objects.get(user__username=username), moment(on))
    return next(each for each in found if each.leave_type.code == leave_type)
