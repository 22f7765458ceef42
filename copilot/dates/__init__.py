"""Finds every date, time and amount of leave in a message, so that the model only has to choose among them."""

from copilot.dates.expressions import find_days
from copilot.dates.revision import revise
from copilot.dates.when import Days, Problem, When
from copilot.dates.work_calendar import Calendar

__all__ = ["Calendar", "Days", "Problem", "When", "find_days", "revise"]
