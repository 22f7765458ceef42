"""The copilot for `adk web`, `adk api_server` and `adk eval`, beside a running `manage.py up --demo`."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "leaveapp.project.settings")
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.db import DatabaseError  # noqa: E402

from approvals.base.refusals import Forbidden  # noqa: E402
from copilot.agent.runner import APP_NAME  # noqa: E402
from copilot.evaluation.relay import RelayAgent  # noqa: E402
from leaveapp import demo  # noqa: E402

DEFAULT_USER = "amy"


def demo_user(user_id: str) -> User:
    """ADK's servers sign nobody in, so they may speak only for people whose password everyone knows."""
    try:
        is_demo = demo.is_demo()
    except DatabaseError:
        is_demo = False
    if not is_demo:
        raise Forbidden("This is not a demo database. Start `manage.py up --demo` with the same LEAVE_DATA_DIR.")
    return User.objects.get(username=user_id if user_id in (person[1] for person in demo.PEOPLE) else DEFAULT_USER)


root_agent = RelayAgent(name=APP_NAME, description="Files and looks up leave in the demo company.", user_for=demo_user)
