"""When a leave type that was not named may be taken from the message. Otherwise the person is asked."""

import re
from difflib import SequenceMatcher

from copilot.agent.noticing import Noticed

_A_DEATH = re.compile(
    r"過世|去世|往生|走了|離世|逝世|身故|病逝|過身|喪|告別式|葬|出殯|頭七|守靈|公祭|家祭|火化|百日"
    r"|\b(died|dead|death|passed|passing|lost my|funeral|memorial|burial|wake for|cremation|bereave\w*)\b",
    re.IGNORECASE,
)
# Words that ask for leave and give no reason for it.
_NO_REASON = re.compile(
    r"\b(i|i'?d|i'?m|i'?ll|can|could|may|would|will|like|to|want|wanna|need|get|have|take|taking|book|request|put|in"
    r"|on|for|from|a|an|the|my|me|some|few|half|days?|time|hours?|off|out|away|leave|please|pls|plz|thanks?|be|and|too"
    r"|of|work|is|it|ok|okay|hi|hey|down|go|not|won'?t|come|coming)\b"
    r"|[\W\d_我想要請個一下假休息天半幫謝麻煩可以嗎的了不會進來去公司上班能得需申]",
    re.IGNORECASE,
)
RESPELLING_LIKENESS = 0.7
# A small model names a situation far more surely than the type that it calls for.
TYPE_FOR = {
    "illness": "sick",
    "doctor": "sick",
    "caregiving": "family_care",
    "trip": "annual",
    "errand": "personal",
    "funeral": "bereavement",
    "wedding": "marriage",
    "menstruation": "menstrual",
    "pregnancy": "prenatal",
    "fatherhood": "paternity",
    "court": "official",
    "military": "official",
    "overtime": "compensatory",
}


def may_infer(code: str, reason: str, noticed: Noticed) -> bool:
    if code == "bereavement":
        return bool(_A_DEATH.search(noticed.message))
    is_hinted = any(mention.code == code for mention in noticed.types)
    return is_hinted or gives_a_reason(reason, noticed) or _is_misspelt(code, noticed)


def gives_a_reason(reason: str, noticed: Noticed) -> bool:
    dates = [*(days.text for days in noticed.days), *(when.text for when in noticed.whens)]
    for words in sorted([*dates, *(each.words for each in noticed.types if each.is_outright)], key=len, reverse=True):
        reason = reason.replace(words, " ")
    return bool(_NO_REASON.sub("", reason))


def _is_misspelt(code: str, noticed: Noticed) -> bool:
    """As 是假 is 事假, and "sik" is "sick". The model says which type; this only checks that such a word is there."""
    if re.search(r"請[^個一假休\W\d]假|特[^別殊\W]|補[^請假\W]", noticed.message):
        return True
    names = {code.split("_")[0], *(["vacation", "holiday"] if code == "annual" else [])}
    words = re.findall("[a-z]{3,}", noticed.message.lower())
    return any(SequenceMatcher(None, word, name).ratio() >= RESPELLING_LIKENESS for word in words for name in names)
