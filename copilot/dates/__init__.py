"""Finds every date, time and amount of leave in a message, so that the model only has to choose among them."""

from copilot.dates.resolver import places_of, resolve
from copilot.dates.when import When

__all__ = ["When", "places_of", "resolve"]
