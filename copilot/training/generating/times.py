"""Days and stretches of time, each with words for it. What they mean is known here without asking the resolver."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

HALVES = {"morning": ("T09:00", ["上午", "早上"]), "afternoon": ("T14:00", ["下午"])}
NEARBY = {-2: ("前天", ""), -1: ("昨天", "yesterday"), 0: ("今天", "today"), 1: ("明天", "tomorrow"), 2: ("後天", "")}
WEEKS = {-1: ("上", "last"), 0: ("這", "this"), 1: ("下", "next")}
ROC_EPOCH = 1911


@dataclass(frozen=True)
class WordedDays:
    words: str
    day: date
    hours: float = 8
    begins: str = "T09:00"
    part: str = ""


def weekday_after(day: date, count: int) -> date:
    step = timedelta(days=1 if count > 0 else -1)
    for _ in range(abs(count)):
        day += step
        while day.weekday() > 4:
            day += step
    return day


class DayPicker:
    def __init__(self, today: date, language: str, random: Random) -> None:
        self._today, self._is_chinese, self._random = today, language == "zh", random

    def words_for(self, day: date) -> str:
        return self._random.choice([*self.dates(day), *self._relative(day) * 3])

    def half(self, part: str) -> str:
        return self._random.choice(HALVES[part][1]) if self._is_chinese else part

    def whole_day(self, day: date) -> WordedDays:
        return WordedDays(self.words_for(day), day)

    def stretch(self, day: date) -> WordedDays:
        shape, gap = self._random.random(), "" if self._is_chinese else " "
        if shape < 0.2:
            part = self._random.choice(list(HALVES))
            return WordedDays(f"{self.words_for(day)}{gap}{self.half(part)}", day, 4, HALVES[part][0], part)
        if shape < 0.28:
            hour = self._random.choice([2, 3, 4])
            clock = f"下午{hour}點到{hour + 2}點" if self._is_chinese else f"from {hour}pm to {hour + 2}pm"
            return WordedDays(f"{self.words_for(day)}{gap}{clock}", day, 2, f"T{hour + 12}:00")
        if shape < 0.42 and day.weekday() < 4:
            return WordedDays(self.span(day, weekday_after(day, 1)), day, 16)
        return self.whole_day(day)

    def span(self, first: date, last: date) -> str:
        link = self._random.choice(["到", "至", "~"] if self._is_chinese else [" to ", " through ", " - "])
        style = self._random.randrange(2)
        return link.join(self.dates(each)[style] for each in (first, last))

    def dates(self, day: date) -> list[str]:
        if self._is_chinese:
            in_full = f"{day.month}月{day.day}{self._random.choice('日號')}"
            return [f"{day.month}/{day.day}", in_full, f"{day.year - ROC_EPOCH}年{in_full}"]
        return [f"{day:%b} {day.day}", f"{day:%B} {day.day}", f"{day}"]

    def _relative(self, day: date) -> list[str]:
        chinese, english = NEARBY.get((day - self._today).days, ("", ""))
        words = [chinese if self._is_chinese else english]
        monday = self._today - timedelta(days=self._today.weekday())
        if week := WEEKS.get((day - monday).days // 7):
            unit, name = self._random.choice(["週", "禮拜", "星期"]), "一二三四五六日"[day.weekday()]
            words.append(f"{week[0]}{unit}{name}" if self._is_chinese else f"{week[1]} {day:%A}")
        return [each for each in words if each]
