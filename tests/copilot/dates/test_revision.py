"""Each row is `first message => what was said next => the days that result`."""

from tests.copilot.date_tables import table
from tests.copilot.dates.reading import corrected


@table(
    """
    next tue and wed => add thursday too => 12-15..12-17
    next tue and wed => and monday => 12-14..12-16
    next tue and wed => drop wednesday => 12-15
    next tue and wed => just tuesday => 12-15
    next tue and wed => thursday instead of wednesday => 12-15 + 12-17
    next tue and wed => push it back a week => 12-22..12-23
    next tue and wed => one more day => 12-15..12-17
    next tue and wed => until friday => 12-15..12-18
    next tue and wed => start on monday => 12-14..12-16
    next tue and wed => move it to jan 5 => 2027-01-05..2027-01-06
    next tue and wed => mornings only => 12-15 morning + 12-16 morning
    next tue and wed => only the morning on wednesday => 12-15..12-16 ends-noon
    next tue and wed => make it 3 days => 12-15 3d
    next tue and wed => actually i can work tuesday => 12-16
    next tue and wed => same days the week after => 12-22..12-23
    next tue and wed => a day earlier => 12-14..12-15
    next tue and wed => 週四也要 => 12-15..12-17
    next tue and wed => 週三不用了 => 12-15
    next tue and wed => 延後一週 => 12-22..12-23
    next tue and wed => 再多請一天 => 12-15..12-17
    next tue and wed => 改成週四週五 => 12-17..12-18
    next tue and wed => 週二改成週四 => 12-16..12-17
    next tue and wed => 只請第一天 => 12-15
    1/14 => 前一天也一起請 => 2027-01-13..2027-01-14
    1/20 => 那我那天請事假 => 2027-01-20
    1/5 => 1/5 那張假改到 1/7 => 2027-01-07
    feb 17 => oops, change it to feb 18 => 2027-02-18
    feb 17 => sorry i meant the 18th => 2027-02-18
    feb 17 => no, march => 2027-03-17
    feb 17 => the day after as well => 2027-02-17..2027-02-18
    feb 17 => not that day => no day
    friday => no, next week => 12-18
    friday => monday too => 12-11..12-14
    friday => just the afternoon => 12-11 afternoon
    friday afternoon => make it thursday => 12-10 afternoon
    friday afternoon => whole day actually => 12-11 whole
    friday afternoon => 改早上 => 12-11 morning
    tomorrow 2-4pm => until 5 => 12-10 14:00>17:00
    tomorrow 2-4pm => an hour later => 12-10 15:00>17:00
    tomorrow 2-4pm => 改成3點到5點 => 12-10 15:00>17:00
    half a day tomorrow => pm => 12-10 afternoon
    jan 4-8 => cancel just jan 4, I still want the rest of that week off => 2027-01-05..2027-01-08
    jan 4-8 => cancel wednesday afternoon => 2027-01-04..2027-01-06 ends-noon + 2027-01-07..2027-01-08
    jan 4-8 => coming back a day early => 2027-01-04..2027-01-07
    jan 4-8 => i'll be back thursday => 2027-01-04..2027-01-06
    jan 4-8 => drop the last two days => 2027-01-04..2027-01-06
    jan 4-8 => 1/6取消 => 2027-01-04..2027-01-05 + 2027-01-07..2027-01-08
    jan 4-8 => 最後一天不請了 => 2027-01-04..2027-01-07
    jan 4-8 => extend to the 12th => 2027-01-04..2027-01-12
    need a few days off => jan 12 and jan 14 => 2027-01-12 + 2027-01-14
    3 days off => from monday => 12-14 3d
    an hour late => tomorrow => 12-10 09:00>10:00 1h
    thursday or friday => friday => 12-11
    next tue and wed => can you also add the friday => 12-15..12-16 + 12-18
    next tue and wed => not wed => 12-15
    next tue and wed => swap tuesday for thursday => 12-16..12-17
    next tue and wed => make tuesday a half day => 12-15 half + 12-16
    next tue and wed => tuesday afternoon only, keep wednesday => 12-15..12-16 afternoon
    next tue and wed => make it the whole week => 12-14..12-20 period
    next tue and wed => thru friday => 12-15..12-18
    next tue and wed => plus the day before => 12-14..12-16
    next tue and wed => wednesday i have to work after all => 12-15
    next tue and wed => 禮拜三只請早上 => 12-15..12-16 ends-noon
    next tue and wed => 加週四 => 12-15..12-17
    next tue and wed => 週四多請一天 => 12-15..12-17
    next tue and wed => 請到週五好了 => 12-15..12-18
    next tue and wed => 改下下週 => 12-22..12-23
    next tue and wed => 提早一天開始 => 12-14..12-16
    next tue and wed => 少請一天 => 12-15
    jan 4-8 => only need the first three days => 2027-01-04..2027-01-06
    jan 4-8 => end it on the 7th => 2027-01-04..2027-01-07
    jan 4-8 => skip the 6th and 7th => 2027-01-04..2027-01-05 + 2027-01-08
    jan 4-8 => a week later => 2027-01-11..2027-01-15
    jan 4-8 => 6號要上班 => 2027-01-04..2027-01-05 + 2027-01-07..2027-01-08
    jan 4-8 => 改成1/11開始 => 2027-01-11..2027-01-15
    jan 14 => the friday too => 2027-01-14..2027-01-15
    jan 14 => 打錯了 是15號 => 2027-01-15
    jan 14 => next day instead => 2027-01-15
    off from monday => until wednesday => 12-14..12-16
    off from monday => 3 days => 12-14 3d
    off from monday => just that day => 12-14
    off from monday => back on thursday => 12-14..12-16
    sometime next week => tuesday => 12-15
    sometime next week => thursday => 12-17
    下週請兩天 => 週四週五 => 12-17..12-18
    running late tomorrow => 2 hours => 12-10 09:00>11:00 2h
    running late tomorrow => 10:30 => 12-10 >10:30
    feb 30 => feb 26 => 2027-02-26
    a week off => from jan 11 => 2027-01-11..2027-01-17
""",
    ("first", "then", "expected"),
)
def test_a_correction_or_an_answer_changes_only_what_it_names(first: str, then: str, expected: str) -> None:
    assert corrected(first, then) == expected
