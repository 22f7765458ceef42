from dataclasses import dataclass
from datetime import date, time
from typing import Literal

Part = Literal["morning", "afternoon", "half", "whole"]
Bound = Literal["after", "before"]
Problem = Literal["no_such_date", "end_before_start", "weekday_mismatch", "ambiguous"]


@dataclass(frozen=True)
class When:
    """One stretch of time that a message speaks of."""

    text: str
    position: int
    # Inclusive. None when no day was said, and when the day does not exist or is ambiguous.
    first: date | None = None
    last: date | None = None
    # On a range, "afternoon" means that it starts on the afternoon of `first`.
    part: Part | None = None
    end_part: Literal["morning"] | None = None
    from_time: time | None = None
    until_time: time | None = None
    hours: float | None = None
    # Working days. Only the server knows the employee's schedule, so these never move `last`.
    days: float | None = None
    bound: Bound | None = None
    # A whole week, month or year was named.
    period: bool = False
    problem: Problem | None = None
    # Named only to be turned down, as the X of "not X, Y".
    rejected: bool = False
