"""Someone who works Sunday to Thursday, 07:30 to 16:00, with the holidays of the United States."""

from tests.copilot.date_tables import table
from tests.copilot.dates.reading import SUNDAY_TO_THURSDAY, corrected, read


@table("""
    an hour early tomorrow => 12-10 15:00>16:00 1h
    30 min late on sunday => 12-13 07:30>08:00 0.5h
    off tomorrow, back monday => 12-10..12-13
    thursday and sunday => 12-10..12-13
    the next 3 working days => 12-10..12-14
    dec 13-17 except tuesday => 12-13..12-14 + 12-16..12-17
    every sunday until dec 27 => 12-13 + 12-20 + 12-27
    day after mlk day => 2027-01-19
    the friday after thanksgiving => 2027-11-26
    過年前一天 => unknown_holiday
    next week => ambiguous
    the rest of the week => ambiguous
    next tuesday => 12-15
""")
def test_days_and_hours_are_the_persons_own(message: str, expected: str) -> None:
    assert read(message, SUNDAY_TO_THURSDAY) == expected


@table(
    """
    thursday => one more day => 12-10..12-13
    thursday => a day later => 12-13
    dec 13-15 => 提早一天開始 => 12-10..12-15
    an hour early tomorrow => make it 2 hours => 12-10 14:00>16:00 2h
""",
    ("first", "then", "expected"),
)
def test_a_correction_steps_over_the_persons_own_weekend(first: str, then: str, expected: str) -> None:
    assert corrected(first, then, SUNDAY_TO_THURSDAY) == expected
