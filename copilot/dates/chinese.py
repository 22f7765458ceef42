"""Chinese words for days, times and amounts."""

import re
from dataclasses import replace
from datetime import date

from copilot.dates.mentions import (
    LAST_DAY,
    SATURDAY,
    SUNDAY,
    UNCLEAR_DAY,
    WORKING_DAYS_A_WEEK,
    Clock,
    Day,
    Mention,
    Rules,
    after_previous,
    counted_from,
    monday_of,
    month_of,
    nth_weekday,
)
from copilot.dates.spelling import CHINESE, DECIMAL, DIGITS, NUMBER, full_year, integer, quantity

RULES = Rules()

WEEK = "(?:週|星期|禮拜)"
# The 下 of 查一下 and the 上 of 加上 belong to the word before them.
WHICH = "(?P<which>(?<![^週期拜十月]一)(?<!^一)(?<!剩)下{1,3}|(?<![加馬])上{1,3}|這|本)一?個?"
# 下週三天 is three days and 這週一直 is "all this week": neither names a weekday.
WEEKDAY = (
    r"(?P<weekday>(?!一(?:直|定|共|些|樣|整[週個]|週(?![一二三四五六日]))|[二三]十.?[號日])"
    r"(?:[一二三四五六]|[1-7](?![\d/:點號月]|\.\d))(?! (?:天(?!氣)|個(?!人)|小時))|日(?![本期])|天(?![氣天]))"
)
NOT_A_COUNT = r"(?! (?:天(?!氣)|個(?!人)|小時|分|點|次|張|筆|人|:\d))"
QUANTITY = rf"(?P<count>{DECIMAL}|{CHINESE}點五|{NUMBER})"
# A balance, or how long an illness has lasted, is not an amount asked for.
NOT_ASKED_FOR = "剩下?|剩餘|還有|已經|第|發?燒了?|咳了?|痛了?|病了|提前"
DAYS_FROM_TODAY = {"今": 0, "本": 0, "明": 1, "後": 2, "昨": -1, "前": -2}


def _steps(which: str) -> int:
    return which.count("下") - which.count("上")


def _weekday(name: str) -> int:
    return SUNDAY if name in "日天" else integer(name) - 1


@RULES.on(r"(?P<far>大{0,2})(?P<name>(?<![之然最])後(?=天)|(?<![之目提])前(?=天))天(?!天)")
@RULES.on(r"(?P<far>)(?P<name>今|(?<![說證])明|昨|本(?=日))(?:天|日(?!本)|兒個?)")
def named_day(match: re.Match[str], today: date) -> Mention:
    days = DAYS_FROM_TODAY[match["name"]]
    return Mention(day=counted_from(today, days=days + len(match["far"]) * (1 if days > 0 else -1)))


@RULES.on(r"(今|(?<![說證])明|昨)(早上?|晨|晚上?|夜|上午|下午)")
def named_day_and_part(match: re.Match[str], today: date) -> Mention:
    day = counted_from(today, days=DAYS_FROM_TODAY[match[1]])
    if match[2] == "下午":
        return Mention(day=day, part="afternoon")
    return Mention(day=day, part="evening" if match[2][0] in "晚夜" else "morning")


@RULES.on(r"(今、?明、?後|今、?明|明、?後|昨、?今)[兩二三23]?[天日]")
def run_of_named_days(match: re.Match[str], today: date) -> Mention:
    names = match[1].replace("、", "")
    return Mention(day=counted_from(today, days=DAYS_FROM_TODAY[names[0]], extra_days=len(names) - 1))


@RULES.on(rf"(?P<count>{NUMBER}) 個? (?P<unit>天|日|{WEEK}|月)[之以]?(?P<way>後|前(?!往))", unless_after="請|休|假")
def counted_day(match: re.Match[str], today: date) -> Mention | None:
    count = integer(match["count"]) * (1 if match["way"] == "後" else -1)
    if match["unit"] == "月":
        return Mention(day=counted_from(today, months=count)) if "個" in match[0] else None
    if match["unit"] == "日":  # 18日前 is "before the 18th"
        return Mention(day=counted_from(today, days=count)) if match["count"] in "兩三" else None
    return Mention(day=counted_from(today, days=count * (1 if match["unit"] == "天" else 7)))


@RULES.on(rf"(?:過去|最近) ({NUMBER}) 個? (天|{WEEK})")
def recent_days(match: re.Match[str], today: date) -> Mention:
    days = integer(match[1]) * (1 if match[2] == "天" else 7)
    return Mention(day=counted_from(today, days=-days, extra_days=days))


RULES.always("隔[天日]|[次翌]日|之?後一天", Mention(day=after_previous(1)), unless_after="最")
RULES.always("之?前一[天日]", Mention(day=after_previous(-1)), unless_after="提")
RULES.always("[當那][天日]|同一?天", Mention(day=after_previous(0)))


@RULES.on(rf"(?:{WHICH} )?{WEEK} {WEEKDAY}")
@RULES.on(rf"(?:{WHICH} )?{WEEK}(?P<weekday>末)")
def weekday(match: re.Match[str], today: date) -> Mention:
    week = monday_of(today, _steps(match["which"])) if match["which"] else None
    if match["weekday"] == "末":
        return Mention(day=Day(week=week, weekday=SATURDAY, extra_days=1))
    return Mention(day=Day(week=week, weekday=_weekday(match["weekday"])))


@RULES.on(r"\(([一二三四五六日])\)")
def weekday_in_brackets(match: re.Match[str], today: date) -> Mention:
    return Mention(day=Day(weekday=_weekday(match[1])), doubtful=True)


@RULES.on(rf"(?:第(?P<nth>[一二三四1-4])|最後一)個{WEEK}{WEEKDAY}")
def weekday_of_month(match: re.Match[str], today: date) -> Mention:
    return Mention(day=nth_weekday(_weekday(match["weekday"]), integer(match["nth"]) if match["nth"] else -1))


@RULES.on(rf"{WHICH}整?個?{WEEK}(?:一?整個?{WEEK}|一週(?![一二三四五六日]))?")
def week(match: re.Match[str], today: date) -> Mention:
    return Mention(day=Day(week=monday_of(today, _steps(match["which"]))))


RULES.always(rf"[那當]一?整?個?{WEEK}", Mention(day=Day(from_previous=True, whole_week=True)))

DAY_OF_MONTH = (
    rf"(?: 的? (?:(?P<end>月?[底末]|最後一天)|(?P<vague>月?初|中(?!午)旬?|[上下]旬)|(?P<day>{NUMBER}) (?:號|日(?!本)))"
    rf"| (?P<bare>{DIGITS}(?!/)|(?=.?[十廿卅]|.[到至~、-]){CHINESE}){NOT_A_COUNT})?"
)


def _within(month: Day, match: re.Match[str]) -> Mention:
    if match["vague"]:
        return UNCLEAR_DAY
    day = match["day"] or match["bare"]
    return Mention(day=replace(month, day=LAST_DAY if match["end"] else integer(day) if day else None))


@RULES.on(rf"(?P<month>{NUMBER}|元) 月份?{DAY_OF_MONTH}")
def numbered_month(match: re.Match[str], today: date) -> Mention:
    return _within(Day(month=1 if match["month"] == "元" else integer(match["month"])), match)


@RULES.on(rf"{WHICH}月份?{DAY_OF_MONTH}")
def relative_month(match: re.Match[str], today: date) -> Mention:
    return _within(month_of(today, _steps(match["which"])), match)


@RULES.on(rf"({NUMBER}) (?:號(?![碼線樓])|日(?![本期子]))", unless_after=f"第|{WEEK}[一二三四五到至~、-]+|[路街巷弄段]")
def day_of_month(match: re.Match[str], today: date) -> Mention | None:
    return Mention(day=Day(day=integer(match[1]))) if match[1] != "兩" and integer(match[1]) < 40 else None


@RULES.on(r"(?:民國 )?((?<!\d)(?:20\d\d|1[01]\d|12\d)|二[〇○零][〇○零一-龥]{2}|一[一二〇零].|一百.{1,3}?) 年度?(底)?")
def numbered_year(match: re.Match[str], today: date) -> Mention | None:
    if not re.fullmatch("[0-9]+|[〇○零一二三四五六七八九十百]+", match[1]):
        return None
    return Mention(day=Day(full_year(match[1]), 12, 31) if match[2] else Day(full_year(match[1])))


@RULES.on(r"(今|(?<![說證])明|去|(?<![之目提以])前|(?<![之然以])後)年度?(底)?(?![假資])|()年(底)")
def relative_year(match: re.Match[str], today: date) -> Mention:
    year = today.year + (-1 if match[1] == "去" else DAYS_FROM_TODAY.get(match[1], 0))
    return Mention(day=Day(year, 12, 31) if match[0].endswith("底") else Day(year))


RULES.always("月[底末]", Mention(day=Day(day=LAST_DAY)))
RULES.always("元旦(?!快樂|連假)", Mention(day=Day(month=1, day=1)))
RULES.always("[聖耶]誕節(?!快樂|連假)", Mention(day=Day(month=12, day=25)), unless_after="過")
RULES.always("平安夜|[聖耶]誕夜", Mention(day=Day(month=12, day=24)))
# Lunar dates, repeats and vague spans: asking is better than guessing.
for unclear in (
    rf"(?:[農舊陰]曆 (?:{NUMBER}|正|臘) 月|正月|臘月|大年)初? {NUMBER}?[號日]?|初{CHINESE}(?!起|直)",
    rf"每個?{WEEK}{WEEKDAY}|每個?月 {NUMBER} [號日]|(?:第{NUMBER}|最後一)個?{WEEK}|月初|月中(?!午)|[今明]?年初",
    rf"(?:接下來|未來)的? {NUMBER} 個? (?:天|{WEEK})|[這過前][兩幾]天|{NUMBER} 個?工作[天日][之以]?後",
):
    RULES.always(unclear, UNCLEAR_DAY)

RULES.always("(?:上午|早上|早晨)(?!好(?![了嗎像不]))|[上前]半[天日]|一早", Mention(part="morning"))
RULES.always("下午(?!茶|好(?![了嗎像不]))|午後|[下後]半[天日]", Mention(part="afternoon"))
RULES.always("每天的?(?:上午|早上)", Mention(part="morning", daily=True))
RULES.always("每天的?下午", Mention(part="afternoon", daily=True))
RULES.always("晚上|傍晚|晚間|夜裡|夜間", Mention(part="evening"))
RULES.always("凌晨|清晨|半夜", Mention(part="small_hours"))
RULES.always("半[天日]", Mention(part="half"), unless_after=NOT_ASKED_FOR)
RULES.always("一?[整全][天日]", Mention(part="whole"))
RULES.always("中午|正午", Mention(clock=Clock(12, exact=True)))
RULES.always("午夜", Mention(clock=Clock(24, exact=True)))


@RULES.on(
    rf"(?:中午 )?(?P<hour>{NUMBER}) (?:點(?!點|建議|問題|原因|要求)|時(?![間候數段]))鐘?"
    rf"(?:(?P<half>半)(?!天)|整(?!天)|(?P<quarters>[一三])刻| (?P<minute>{NUMBER}) 分(?!鐘)"
    rf"|(?P<bare>\d\d(?!\d)|[二三四五]?十五?){NOT_A_COUNT})?",
    unless_after="第|這|哪|以下",
)
def clock(match: re.Match[str], today: date) -> Mention | None:
    if match.string.startswith(("一點都", "一點也", "一點事", "一點兒", "一點小", "一時"), match.start()):
        return None
    minute = 30 if match["half"] else integer(match["minute"] or match["bare"] or "0")
    minute += 15 * integer(match["quarters"] or "0")
    hour = integer(match["hour"])
    exact = hour > 12 or match["hour"].startswith(("0", "零"))
    return Mention(clock=Clock(hour, minute, exact), doubtful=match[0] == "一點")


@RULES.on(
    rf"{QUANTITY} 個? (?P<half>半)?個?(?:小時|鐘頭)(?:(?P<more>半)(?!天)|又? (?P<minutes>{NUMBER}) 分鐘?)?",
    NOT_ASKED_FOR,
)
def hours(match: re.Match[str], today: date) -> Mention:
    half = 0.5 if match["half"] or match["more"] else 0
    return Mention(hours=quantity(match["count"]) + half + integer(match["minutes"] or "0") / 60)


@RULES.on(rf"({NUMBER}) 分鐘")
def minutes(match: re.Match[str], today: date) -> Mention:
    return Mention(hours=integer(match[1]) / 60)


@RULES.on(rf"{QUANTITY} (?:個?工作[天日]|個?整?天|(?<=兩)日)(?P<half>半|又半天)?", f"{NOT_ASKED_FOR}|[哪那每有某]|最後")
def days(match: re.Match[str], today: date) -> Mention:
    count = quantity(match["count"]) + (0.5 if match["half"] else 0)
    if match[0] == "一整天":
        return Mention(part="whole")
    return Mention(part="half") if count == 0.5 else Mention(days=count)


@RULES.on(rf"({NUMBER}) 整?個?{WEEK}(?!年)(?!(?<!個..){WEEKDAY})", unless_after=f"{NOT_ASKED_FOR}|[哪每]|懷孕")
def weeks(match: re.Match[str], today: date) -> Mention:
    return Mention(days=float(integer(match[1]) * WORKING_DAYS_A_WEEK))


@RULES.on(rf"({NUMBER}) 個月", unless_after=f"{NOT_ASKED_FOR}|[哪每滿]|懷孕")
def months(match: re.Match[str], today: date) -> Mention:
    return Mention(months=integer(match[1]))


RULES.always("半個?(?:小時|鐘頭)", Mention(hours=0.5))
RULES.always("(?<=[請休共])一日", Mention(days=1.0))
RULES.always("(?<=[請休共])三日", Mention(days=3.0))
RULES.always(
    rf"(?:一兩|兩三|三四|四五|三五|{NUMBER} [到至~或-] {NUMBER}) 個?(?:天|小時|鐘頭)", Mention(problem="ambiguous")
)
