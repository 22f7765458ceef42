"""Chinese words for parts of a day, clock times and amounts."""

import re
from datetime import date

from copilot.dates.chinese_days import NOT_A_COUNT, WEEK, WEEKDAY
from copilot.dates.mentions import (
    WORKING_DAYS_A_WEEK,
    Clock,
    Mention,
    Rules,
)
from copilot.dates.spelling import CHINESE, DECIMAL, NUMBER, integer, quantity

RULES = Rules()

QUANTITY = rf"(?P<count>{DECIMAL}|{CHINESE}點五|{NUMBER})"
# A balance, or how long an illness has lasted, is not an amount asked for.
NOT_ASKED_FOR = "剩下?|剩餘|還有|已經|第|發?燒了?|咳了?|痛了?|病了|提前|延[後長]|多[請休]"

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
RULES.always(rf"(?!一個){NUMBER} 個(?:半天|上午|早上|下午)", Mention(problem="ambiguous"))
