"""Finds words that would change a date and that no rule has read. A phrase is read whole or not at all."""

from copilot.dates import cues
from copilot.dates.cues import Cue
from copilot.dates.spelling import pattern
from copilot.dates.stretches import Stretch
from copilot.dates.when import Problem, When

_CHANGES_A_DAY = Cue(
    r"\b(?:(?:days?|weeks?|weekends?|months?|eve|half|part|most|rest|end|start|beginning|middle|quarter) (?:of|before|after|into|prior to)"
    r"|every|each|other|alternate|following|previous|preceding|first|second|third|fourth|1st|2nd|3rd|4th|next|last|mid-?|lunar"
    r"|ahead of|either side of) (?:the )?|(?:[每隔]個?|[農舊陰]曆的?|倒數|(?<![一查看問])[下上]個) ",
    r" (?:(?:after|before) (?!lunch|work|noon|school|i\b|we\b|\d|that\b|all\b)[a-z]|(?:eve|fortnight|weekend)\b)"
    r"| 的?(?:[前後][一二兩三幾半\d]|第[一二三四五\d]|最後|[上中下]旬|[前後]半(?!天))"
    r"| (?:[-~]|to|through|thru|until|till) (?:the )?(?:\d|end\b(?! of (?:the )?(?:day|business|work))|whenever|further|i\b|my\b)|[~到至] \d",
)
# A step that stands before an event counts from that event, whose day is not known.
_AN_EVENT = Cue(
    after=r" (?!(?:my|the|that|this) (?:leave|vacation|pto|time off|one)\b|too\b|as\b|also\b|off\b|instead\b|please\b|pls\b"
    r"|and\b|then\b|for\b|so\b|is\b|if\b|not\b|but\b|thanks\b|annual\b|sick\b|personal\b|pto\b)[a-z]"
)
_LEADS = pattern(r"\b(?:of|in|after|before|to|following|preceding|commencing|starting|beginning)\Z")
_AFTER_AN_EVENT = Cue(
    r"(?<![a-z\d])(?![^,;]{0,3}[那再連加請休假的還有跟和把我改成到是要了想])[^,;\sa-z\d]{2,4}|(?:開刀|手術|婚禮|考試|出國|生日|回國|出差|搬家|尾牙)的?"
)
_EXCEPTION = pattern(
    r"\b(?:except|excluding|apart from|other than|every other|alternate)\b|除了(?![^;]{0,12}[也還])|除外|扣掉|不含|不包[含括]|隔週"
)


def problem_around(text: str, stretch: Stretch, when: When) -> Problem | None:
    if not stretch.dated or stretch.problem:
        return None
    start, end = stretch.head
    said = stretch.said
    if cues.roughly(text, start, end) and (when.period or not text[:start].rstrip().endswith(("day", "off"))):
        return "vague"
    if cues.about_then(text, start, end) and not stretch.has_clock and not stretch.part:
        return "vague"
    if said and said.from_previous and not said.or_today:
        words = text[start:end]
        if (_LEADS.search(words) and _AN_EVENT(text, start, end)) or (
            words[0] in "前後之隔" and _AFTER_AN_EVENT(text, start, end)
        ):
            return "unread"
    if cues.excepts(text, start, end):
        return None
    return "unread" if _CHANGES_A_DAY(text, start, end) else None


def exceptions_in(text: str) -> int:
    return len(_EXCEPTION.findall(text))
