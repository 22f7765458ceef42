"""What the evaluation needs from the company in which its cases are played."""

from dataclasses import dataclass, field
from typing import Any, Protocol

from django.contrib.auth.models import User

from copilot.evaluation.case_format import Case

Record = dict[str, Any]


@dataclass(frozen=True)
class Stored:
    """What is different since the case was set up."""

    changes: list[Record] = field(default_factory=list)
    comments: list[Record] = field(default_factory=list)
    handovers: list[Record] = field(default_factory=list)
    notices: int = 0
    unapproved_writes: list[str] = field(default_factory=list)


class Stage(Protocol):
    def set_up(self, case: Case) -> User:
        """Restores the company at the case's time, adds what is `given`, and returns who chats. Raises BadCases."""

    def stored(self) -> Stored: ...

    def statuses(self) -> dict[str, str]:
        """Each leave's status, by id."""

    def is_one_step(self, status: str, target: str) -> bool: ...
