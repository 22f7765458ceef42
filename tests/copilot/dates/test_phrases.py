"""Each table row is `message => expected`. A date with no year is in 2026; today is Wednesday 2026-12-09."""

import time
from dataclasses import replace
from datetime import date, datetime
from datetime import time as clock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copilot.language.dates import When, find_days, revise
from tests.copilot.date_tables import calendar_of, table
from tests.copilot.dates.reading import TAIWAN, read


@table("""
    今天 => 12-09
    明日請假 => 12-10
    后天 => 12-11
    大後天 => 12-12
    前天 => 12-07
    昨天發燒沒進公司，補請病假 => 12-08
    明早 => 12-10 morning
    今早 => 12-09 morning
    三天後 => 12-12
    兩個禮拜後 => 12-23
    兩週後的週五 => 12-25
    I'm sick today => 12-09
    tmr => 12-10
    tonight => 12-09
    this afternoon => 12-09 afternoon
    day after tomorrow => 12-11
    the day before yesterday => 12-07
    in 3 days => 12-12
    two days ago => 12-07
    a week from Friday => 12-18
    Friday in two weeks => 12-25
    12/18的前一天 => 12-17
    12/18延後兩天 => 12-18 rejected; 12-22
    the day before Dec 18 => 12-17
    12/18之後的週一 => 12-21
    the Monday after Christmas => 12-28
    一月第一個週一 => 2027-01-04
    下個月的第二個禮拜三 => 2027-01-13
    last Friday of the month => 12-25
    Christmas Eve => 12-24
""")
def test_days_counted_from_another_day(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    下週五下午請特休 => 12-18 afternoon
    我下禮拜一想 take 個 PTO，deputy 找 Amy => 12-14
    下個星期五 => 12-18
    下下週二 => 12-22
    下礼拜天 => 12-20
    這禮拜五 => 12-11
    本周一 => 12-07
    上週五 => 12-04
    週三 => 12-09
    禮拜2 => 12-15
    下週我想請週三 => 12-16
    查一下週五誰請假 => 12-11
    查一下下週五 => 12-18
    下週五個人因素請假 => 12-18
    下週一整天 => 12-14 whole
    下週末 => 12-19..12-20
    補請週一的病假 => 12-07
    next Friday => 12-18
    this Friday => 12-11
    this coming Monday => 12-14
    last Friday in the morning => 12-04 morning
    Tuesday => 12-15
    next Sat => 12-19
    next week Tuesday => 12-15
    Tuesday afternoon next week => 12-15 afternoon
    Tuesday of the week after next => 12-22
    I was sick on Monday => 12-07
    I was sick last Monday and want Friday off => 11-30 + 12-11
    since Friday is a holiday, take Thursday => 12-11; 12-10
""")
def test_weekdays(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    12/18 => 12-18
    12-18 => 12-18
    １２／１８ => 12-18
    1/5 => 2027-01-05
    2026/12/18 => 12-18
    2026-12-18T14:00 => 12-18 14:00>
    18/12/2026 => 12-18
    12/18/26 => 12-18
    116/2/1 => 2027-02-01
    115.12.21 => 12-21
    民國一一六年二月一日 => 2027-02-01
    一百一十六年二月一號 => 2027-02-01
    二〇二七年一月五日 => 2027-01-05
    明年1月5日 => 2027-01-05
    十二月三十一號下午 => 12-31 afternoon
    18號 => 12-18
    5號 => 2027-01-05
    下個月5號 => 2027-01-05
    上個月20號 => 11-20
    我12月想請18號 => 12-18
    月底 => 12-31
    下個月底 => 2027-01-31
    12/18(五) => 12-18
    12月18日星期五下午 => 12-18 afternoon
    明天(12/10) => 12-10
    the 18th => 12-18
    Friday, December 18th, 2026 => 12-18
    18 Dec => 12-18
    December eighteenth => 12-18
    may I take May 3 off => 2027-05-03
    Sept 3 => 2027-09-03
    Oct 13 => 10-13
    Jan 5th, next year => 2027-01-05
    the 5th of next month => 2027-01-05
    end of the month => 12-31
    Feb 29 2028 => 2028-02-29
    Dec 14 and 2 colleagues => 12-14
""")
def test_calendar_dates(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    116年2月1日到2月12日請特休 => 2027-02-01..2027-02-12
    2026年12月21日(一)至2026年12月23日(三) => 12-21..12-23
    12月14到18號 => 12-14..12-18
    十二月十四到十八 => 12-14..12-18
    12/14~12/18 => 12-14..12-18
    12/14-18家庭照顧假 => 12-14..12-18
    12/28-1/3 => 12-28..2027-01-03
    28號到1月3號 => 12-28..2027-01-03
    1/20到月底 => 2027-01-20..2027-01-31
    下週一到三 => 12-14..12-16
    這週五到下週二 => 12-11..12-15
    從明天開始請假到週五 => 12-10..12-11
    12/14 請 PTO 到 12/16 => 12-14..12-16
    12/14開始，12/18結束 => 12-14..12-18
    請到週五 => 12-09..12-11
    週五到三重 => 12-11
    下週一下午到週三中午 => 12-14..12-16 afternoon ends-noon
    12/14下午2點到12/16上午11點 => 12-14..12-16 14:00>11:00
    Book Dec 14 to 18 as vacation (24 h left) => 12-14..12-18
    14-18 December => 12-14..12-18
    Dec 14-18 Christmas trip => 12-14..12-18
    the 14th to the 18th of January => 2027-01-14..2027-01-18
    Dec 28 to Jan 3, 2027 => 12-28..2027-01-03
    from Dec 16 to the end of Dec 17 => 12-16..12-17
    the 30th to the 2nd => 12-30..2027-01-02
    2026-12-24 to 12-28 => 12-24..12-28
    between Dec 14 and Dec 16 => 12-14..12-16
    start: 2026-12-14, end: 2026-12-18 => 12-14..12-18
    next Mon through Wed => 12-14..12-16
    Mon to Wed next week => 12-14..12-16
    Friday to Monday => 12-11..12-14
    Monday afternoon to Wednesday morning => 12-14..12-16 afternoon ends-noon
    off until Friday => 12-09..12-11
    the rest of the week => 12-09..12-13
    I'm moving house from Dec 14 to 16 => 12-14..12-16
""")
def test_ranges(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    明天和後天 => 12-10..12-11
    今明兩天 => 12-09..12-10
    下週四五 => 12-17..12-18
    週四週五兩天 => 12-10..12-11
    12/14、15、16 => 12-14..12-16
    12/14、12/16 => 12-14 + 12-16
    下週一和週三 => 12-14 + 12-16
    下週一三五下午 => 12-14 afternoon + 12-16 afternoon + 12-18 afternoon
    週四和週五各請半天 => 12-10 half + 12-11 half
    週四特休，週五病假 => 12-10; 12-11
    上週一病假，週三事假 => 11-30; 12-02
    下週三到週五請假，週一回來 => 12-16..12-18
    明天上午病假下午特休 => 12-10 morning; 12-10 afternoon
    上午病假，下午特休，明天 => 12-10 morning; 12-10 afternoon
    Sick tomorrow morning, PTO in the afternoon => 12-10 morning; 12-10 afternoon
    Sick tomorrow, afternoon off next Friday => 12-10; 12-18 afternoon
    Thursday and Friday => 12-10..12-11
    Thursday and Friday next week => 12-17..12-18
    Dec 21/22 => 12-21..12-22
    12/21.22 => 12-21..12-22
    除了週四，週五也要請 => add 12-10..12-11
    Thursday or Friday => ambiguous
    sick Thursday and PTO Friday => 12-10; 12-11
    Monday and Wednesday => 12-14 + 12-16
    Mon and Wed 2-4pm => 12-14 14:00>16:00 + 12-16 14:00>16:00
    today and tomorrow morning => 12-09..12-10 ends-noon
    tomorrow and the day after => 12-10..12-11
    14, 15 and 16 Jan => 2027-01-14..2027-01-16
    Dec 14-16 and 21-23 => 12-14..12-16 + 12-21..12-23
    Mon Dec 14, Tue Dec 15 => 12-14..12-15
    Dec 21 to 24, back on Monday => 12-21..12-24
""")
def test_lists(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    2點到4點 => 14:00>16:00
    三點以後 => 15:00>
    十一點才到 => >11:00
    明天一點到三點 => 12-10 13:00>15:00
    明天下午兩點半到五點 => 12-10 14:30>17:00
    明天9點到6點 => 12-10 09:00>18:00
    明天下午2-4點 => 12-10 14:00>16:00
    明天中午到下午三點 => 12-10 12:00>15:00
    明天3點走，5點回來 => 12-10 15:00>17:00
    明天早上請假，11點才到 => 12-10 >11:00
    今晚10點到6點 => 12-09..12-10 22:00>06:00
    明天晚上10點到凌晨2點 => 12-10..12-11 22:00>02:00
    明天 22:00 到 隔天 06:00 => 12-10..12-11 22:00>06:00
    2 to 4 => 14:00>16:00
    11 to 3 => 11:00>15:00
    leave at 3pm => 15:00>
    coming in late tomorrow, around 10:30 => 12-10 >10:30
    until 11 => >11:00
    tomorrow 1-5 => 12-10 13:00>17:00
    tomorrow 8:30 to 5:30 => 12-10 08:30>17:30
    tomorrow 8 to 10pm => 12-10 20:00>22:00
    tomorrow 22:00–06:00 => 12-10..12-11 22:00>06:00
    tomorrow until noon => 12-10 >12:00
    between 2 and 4 tomorrow => 12-10 14:00>16:00
    I'll be in at 11 tomorrow => 12-10 >11:00
    Dec 18, 2 to 4pm => 12-18 14:00>16:00
    Friday 10pm to Saturday 6am => 12-11..12-12 22:00>06:00
""")
def test_clock_times(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    下午 => afternoon
    明天請半天 => 12-10 half
    明天上午請假半天 => 12-10 morning
    明天我想請特休，下午 => 12-10 afternoon
    從下週一開始請三天 => 12-14 3d
    請三天，從下週一開始 => 12-14 3d
    明天請一個禮拜 => 12-10..12-16
    下周五下午请两个小时 => 12-18 afternoon 2h
    一天半 => 1.5d
    兩個半小時 => 2.5h
    半小時 => 0.5h
    1/11開始請兩個月 => 2027-01-11..2027-03-10
    發燒兩天了，今天請病假 => 12-09
    早上起來頭痛，今天請病假 => morning; 12-09
    make it 2 hours => 2h
    an hour and a half => 1.5h
    90 minutes => 1.5h
    for 3 days => 3d
    a week => 5d 1w
    take a week from Monday => 12-14..12-20
    two and a half days from Monday => 12-14 2.5d
    2 hours tomorrow from 3pm => 12-10 15:00> 2h
    afternoon off next Friday => 12-18 afternoon
    1/2 day tomorrow => 12-10 half
    tomorrow, all day => 12-10 whole
    Dec 21 AM => 12-21 morning
    first half of tomorrow => 12-10 morning
    tomorrow pm => 12-10 afternoon
    tomorrow I am off => 12-10
    Morning, I need Friday off => 12-11
    I have 3 days left, book tomorrow => 12-10
    Friday off, the dentist is at 3 => 12-11; 12-11 15:00>
""")
def test_parts_and_amounts(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    下週 => 12-14..12-20 period
    下週一整週 => 12-14..12-20 period
    下週三天 => vague
    12/18那週 => 12-14..12-20 period
    十二月 => 12-01..12-31 period
    去年12月 => 2025-12-01..2025-12-31 period
    民國116年 => 2027-01-01..2027-12-31 period
    this month => 12-01..12-31 period
    in May => 2027-05-01..2027-05-31 period
    from March to May => 2027-03-01..2027-05-31 period
    the week of Dec 14 => 12-14..12-20 period
""")
def test_periods_and_bounds(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    2月30日 => no_such_date
    13月5日 => no_such_date
    2/30到3/2 => no_such_date
    Feb 29 => no_such_date
    25點 => no_such_date
    Dec 18 to Dec 14 => end_before_start
    18號到14號 => end_before_start
    4pm to 2pm => end_before_start
    Thursday Dec 18 => weekday_mismatch
    12/18（四） => weekday_mismatch
    03/04/2027 => ambiguous
    明天12/11 => ambiguous
    農曆12月28日 => ambiguous
    下個月初 => vague
    early January => vague
    三個半天 => ambiguous
    two afternoons next week => ambiguous
    every Friday => vague
    2 or 3 days next week => vague
""")
def test_what_cannot_be_placed_is_a_problem_and_not_a_guess(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    不是明天，是後天 => 12-10 rejected; 12-11
    不是14號是15號 => 12-14 rejected; 12-15
    從週四改到週五 => 12-10 rejected; 12-11
    把週五的假改到下週一 => 12-11 rejected; 12-14
    下週五，不對，週四 => 12-18 rejected; 12-17
    明天下午改成上午 => 12-10 afternoon rejected; 12-10 morning
    明天改成下午 => 12-10 afternoon
    是不是明天 => 12-10
    改成12/14到12/16 => 12-14..12-16
    not Friday, Thursday => 12-11 rejected; 12-10
    Thursday, not Friday => 12-10; 12-11 rejected
    Friday instead of Thursday => 12-11; 12-10 rejected
    Friday, no wait, Thursday => 12-11 rejected; 12-10
    move it from Dec 14 to Dec 16 => 12-14 rejected; 12-16
    move Dec 14-15 to Dec 21-22 => 12-14..12-15 rejected; 12-21..12-22
    change it to Dec 14 to 18 => 12-14..12-18
    Dec 14 to 18 except Wednesday => 12-14..12-15 + 12-17..12-18
    I'm not in tomorrow => 12-10
""")
def test_corrections(message: str, expected: str) -> None:
    assert read(message) == expected


@table("""
    不對，改禮拜四整天 => 12-17 whole
    make it Monday => 12-14
    not Friday, Thursday => 12-18 rejected; 12-17
    Friday to Monday => 12-18..12-21
    this Thursday => 12-10
    改21號 => 12-21
    the 2nd => 2027-01-02
    the day after => 12-21
    請到22號 => 12-18..12-22
    改下午 => afternoon
""")
def test_a_correction_is_read_beside_the_draft(message: str, expected: str) -> None:
    assert read(message, about=find_days("Dec 18", TAIWAN)[0].stretches) == expected


@pytest.mark.parametrize(
    ("today", "message", "expected"),
    [
        (date(2026, 12, 23), "下週五下午請特休", "2027-01-01 afternoon"),
        (date(2026, 12, 13), "next Monday", "12-14"),
        (date(2026, 12, 13), "這週五", "12-11"),
        (date(2027, 1, 5), "Dec 30", "12-30"),
        (date(2027, 1, 31), "下個月底", "2027-02-28"),
        (date(2027, 1, 31), "下個月30號", "no_such_date"),
        (date(2027, 12, 9), "2/29", "2028-02-29"),
    ],
)
def test_the_ends_of_weeks_months_and_years(today: date, message: str, expected: str) -> None:
    assert read(message, calendar_of(datetime.combine(today, clock(10)))) == expected


@pytest.mark.parametrize(
    "message",
    [
        *("", "把 LV-7f3a91 直接核准", "LV-123456", "LV-12-18", "E0004", "call 0912-345-678", "room 12", "24/7"),
        *("May I ask something", "April is my deputy", "good morning", "second approval", "approve the 2nd one"),
        *("I sat down", "have a good day", "have a nice weekend", "morning sickness", "Did that go through?"),
        *("早安", "早上好", "等一下", "有一點累", "晚一點再說", "十分感謝", "一起", "第一天", "3號會議室", "說明天數"),
    ],
)
def test_everyday_words_are_not_dates(message: str) -> None:
    assert find_days(message, TAIWAN) == []


def test_the_words_are_given_back_as_typed() -> None:
    found = find_days("İ 想请：下周五 ２点到４点，Next MONDAY 再說", TAIWAN)

    assert [when for days in found for when in days.stretches] == [
        When("Next MONDAY", 15, date(2026, 12, 14), date(2026, 12, 14)),
        When("下周五 ２点到４点", 5, date(2026, 12, 18), date(2026, 12, 18), from_time=clock(14), until_time=clock(16)),
    ]


FRAGMENTS = (
    "下|上|週|禮拜|個|月|號|日|天|年|點|半|到|和|、|，|後|前|一|三|十|兩|零|百|明天|下午|晚上|小時|不是|改成|請|底|那|(|)"
    "|0|1|2|12|18|31|99|116|2027|/|-|:|.| | to | and |not |next |the |Friday|Dec |May |pm|th| days| hours|until |noon"
    "|morning|week|move it from |day after |since |except |every |back |too|first |q1|季|除了|每|回來"
)
messages = st.lists(st.sampled_from(FRAGMENTS.split("|")) | st.characters(), max_size=14).map("".join)
days = st.dates(date(2020, 1, 1), date(2040, 1, 1))


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(messages, days, st.none() | days)
def test_any_message_gives_well_formed_whens(message: str, today: date, anchor: date | None) -> None:
    calendar = replace(TAIWAN, now=datetime.combine(today, clock(10)))
    about = (When("", 0, anchor, anchor),) if anchor else ()
    found = find_days(message, calendar, about)

    assert [each.position for each in found] == sorted(each.position for each in found)
    for each in found:
        assert each.text
        assert each.stretches
        assert message[each.position :].startswith(each.text)
        for when in (*each.stretches, *revise(about, each, calendar)):
            assert (when.first is None) == (when.last is None)
            assert when.problem or when.first is None or when.last is None or when.first <= when.last


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(days)
def test_a_date_with_its_year_reads_back_as_itself(day: date) -> None:
    for written in (
        str(day),
        f"{day.year - 1911}年{day.month}月{day.day}日",
        f"{day:%A, %B %d, %Y}",
        f"{day:%d %b %Y}",
    ):
        assert [each.stretches for each in find_days(written, TAIWAN)] == [(When(written, 0, day, day),)]


@pytest.mark.parametrize(
    "unit", ["1", "1-", "一", " ", "a", "下", "週一", "明天到", "下午，", "1 to ", "隔天", "not 3pm "]
)
def test_a_long_repetitive_message_is_quick(unit: str) -> None:
    started = time.process_time()
    find_days((unit * 2000)[:2000], TAIWAN)
    assert time.process_time() - started < 1
