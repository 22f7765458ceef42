"""Messages that need no model: a choice's button, and a bare yes or no."""

import re

from copilot.dialogue.memory import Memory
from copilot.planner.notation import VerbCall

_AROUND = r"[\W_]*"
_YES = re.compile(
    rf"({_AROUND}(y(es|eah?|ep|up)?|ok(ay)?|k|sure|right|correct|confirm(ed)?|accept|please|go ahead|do it|submit( it)?"
    rf"|send it|(looks|sounds) (good|right)"
    rf"|好的?|對|是的?|嗯|可以|沒錯|沒問題|確[認定]|送出|接受|[啊喔吧啦呀])){{1,4}}{_AROUND}",
    re.IGNORECASE,
)
_NO = re.compile(
    rf"({_AROUND}(no(pe)?|nah|n|never ?mind|nvm|forget (it|that)|(drop|scrap|cancel|discard) (it|that)|cancel|decline"
    rf"|算了|不[要用請]?了?|取消|先不[要用]|當我沒說|[啊喔吧啦])){{1,3}}({_AROUND}(thanks|thank you|謝謝))?{_AROUND}",
    re.IGNORECASE,
)
MAX_BARE_CHARACTERS = 40


def on_a_card(message: str, memory: Memory) -> list[VerbCall]:
    if memory.open_cards and len(message) <= MAX_BARE_CHARACTERS:
        if _YES.fullmatch(message):
            return [VerbCall("confirm")]
        if _NO.fullmatch(message):
            return [VerbCall("drop")]
    return []


def without_a_model(message: str, memory: Memory) -> list[VerbCall]:
    if message in memory.choices:
        return [VerbCall("answer")]
    if memory.previous and memory.previous.questions and len(message) <= MAX_BARE_CHARACTERS and _NO.fullmatch(message):
        return [VerbCall("drop")]
    return on_a_card(message, memory)
