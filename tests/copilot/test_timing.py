import pytest

from copilot.dialogue.leave_times import contradicts
from copilot.language.dates import find_days
from tests.copilot.parsing import CALENDAR


@pytest.mark.parametrize(
    ("said", "arguments", "is_another_time"),
    [
        ("Friday afternoon", {"start": "2026-12-11T14:00", "end": "2026-12-11T18:00"}, False),
        ("Friday afternoon", {"start": "2026-12-11T09:00", "end": "2026-12-11T13:00"}, True),
        ("Friday", {"start": "2026-12-11T09:00", "end": "2026-12-11T18:00"}, False),
        ("Friday", {"start": "2026-12-11T09:00", "end": "2026-12-11T13:00"}, True),
        ("Friday", {"start": "2026-12-11", "hours": 8}, False),
        ("Friday", {"start": "2026-12-11", "hours": 4}, True),
        ("Friday 2pm to 4pm", {"start": "2026-12-11T14:00", "hours": 2}, False),
        ("Friday 2pm to 4pm", {"start": "2026-12-11T14:00", "end": "2026-12-11T18:00"}, True),
        ("Dec 14 to 16", {"start": "2026-12-14", "end": "2026-12-16"}, False),
        ("Dec 14 to 16", {"start": "2026-12-14"}, True),
        ("Dec 14 to 16", {"start": "2026-12-15", "end": "2026-12-16"}, True),
    ],
)
def test_another_form_of_the_same_time_passes_and_another_time_does_not(said, arguments, is_another_time):
    [when] = find_days(said, CALENDAR)[0].stretches
    assert contradicts(when, arguments, CALENDAR) == is_another_time
