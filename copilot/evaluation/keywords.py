"""The baseline with no model: the same mentions and handlers, and a list of words to choose the verb."""

import re

from copilot.language.parsing import ParsedMessage
from copilot.planner import arguments
from copilot.planner.notation import InvalidPlan, VerbCall
from copilot.planner.offer import MAX_ACTIONS, offer_for

# The first that matches, and is on offer, counts.
WORDS = {
    "comment": r"comment|add a note|留言|備註",
    "reject": r"reject|turn down|駁回|不准",
    "delegate": r"delegate|代簽",
    "cancel": r"cancel|withdraw|取消|撤[回銷掉]|銷假",
    "change": r"change|move|instead|make it|改|換成",
    "status": r"status|approved|gone? through|過了|准了|進度",
    "approve": r"approve|核准|同意",
    "submit": r"submit|送出|送審",
    "inbox": r"waiting for me|sign off|待審|要簽",
    "used": r"\bused\b|\btaken\b|請了幾|用了",
    "balance": r"balance|\bleft\b|remain|how (many|much)|剩|餘額",
    "away": r"who('s| is)? (is )?(off|out|away)|誰.*(請假|不在)",
    "holidays": r"holiday|next day off|連假|國定",
    "rule": r"\bpaid\b|policy|\brules?\b|規定|扣薪|證明",
    "list": r"\b(list|show)\b|紀錄|列出|查",
    "manager": r"manager|主管",
    "handover": r"cover|代理|交接",
    "book": r"\b(leave|off|book|request)\b|請|休",
}


def choose(parsed: ParsedMessage) -> list[VerbCall]:
    offer = offer_for(parsed)
    matching = (verb for verb, words in WORDS.items() if verb in offer.verbs and re.search(words, parsed.message, re.I))
    verb = next(matching, "book" if parsed.types and "book" in offer.verbs else "other")
    if parsed.situation.asked and verb in ("book", "other"):
        verb = "answer"
    name, whens = next(iter(arguments.names(parsed)), ""), arguments.day_words(parsed) or [""]
    values = {"to" if verb in ("handover", "delegate") else "who": name, "only_if": "none"}
    kinds = arguments.named_types(parsed) or [""]
    actions = [
        VerbCall(verb, values | {"when": when, "type": kinds[min(at, len(kinds) - 1)]})
        for at, when in enumerate(whens[:MAX_ACTIONS] if verb == "book" else whens[-1:])
    ]
    try:
        return offer.held_to(actions)
    except InvalidPlan:
        return [VerbCall("other")]
