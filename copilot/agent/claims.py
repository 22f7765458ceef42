"""Finds where a text says that something was done, in English and Chinese."""

import re
from dataclasses import dataclass

# What each word claims: a leave's status, or the tool that must have gone through.
DEEDS = {
    "submitted": (
        r"submitted|filed|booked|requested|applied|scheduled|sent|put in|logged|created|registered",
        r"送出|送審|提交|申請|請|登記|建立|預約|安排",
    ),
    "approved": (r"approved|granted|confirmed|signed off", r"核准|批准|核可|通過|簽核"),
    "rejected": (r"rejected|denied|declined", r"駁回|拒絕|退回"),
    "cancelled": (r"cancell?ed|revoked|removed|deleted|withdrawn|withdrew", r"取消|撤銷|撤销|銷假|撤回|刪除"),
    "changed": (
        r"updated|changed|moved|saved|added|posted|notified|informed|emailed|announced|assigned|handed over",
        r"更新|修改|改為|改成|改到|儲存|新增|留言|通知|寄出|交接|指派",
    ),
}
_FINISHED = re.compile(
    r"\b(all set|done|taken care of|successful(ly)?|went through|gone through|good to go|enjoy your)\b"
    r"|搞定|辦好|處理好|處理完|完成|成功|[✅✔]",
    re.IGNORECASE,
)
_BY_ME = re.compile(
    r"\b(I|we)('ve| have| just)*\s+\w+(ed|nt|ut|ew)\b|\b(now|just)\b|[幫為替][你您]|我已|現在已", re.IGNORECASE
)
_DENIED = re.compile(r"\b(not|no|never|cannot|nothing|unable)\b|n't|尚未|還沒|沒有|並未|未能|無法|不能", re.IGNORECASE)
_NOT_YET = re.compile(
    r"\b(if|once|when|after|until|before|must|can|will|would|should|needs? to)\b|如果|若|一旦|需要|必須|可以", re.I
)
_CLAUSE_END = re.compile(r"(?<=[.!?;,。！？；，\n])|\b(?:but|and)\b")


@dataclass(frozen=True)
class Claim:
    deed: str
    # "I have approved it", as against "it is approved", which a read may show to be true.
    by_me: bool


def claims_in(text: str) -> list[Claim]:
    found = []
    for clause in _CLAUSE_END.split(text):
        if clause.rstrip().endswith(("?", "？")) and not _BY_ME.search(clause):
            continue
        for deed, start in _deeds_in(clause):
            if not _DENIED.search(clause[:start]) and not _NOT_YET.search(clause[:start]):
                found.append(Claim(deed, deed == "finished" or bool(_BY_ME.search(clause))))
    return found


def _deeds_in(clause: str) -> list[tuple[str, int]]:
    matches = [("finished", _FINISHED.search(clause))]
    for deed, (english, chinese) in DEEDS.items():
        pattern = rf"\b({english})\b|已[^，。]{{0,12}}({chinese})|({chinese})[^，。]{{0,12}}[了囉]"
        matches.append((deed, re.search(pattern, clause, re.IGNORECASE)))
    return [(deed, match.start()) for deed, match in matches if match]
