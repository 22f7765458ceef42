"""The local model's prompt. All but the last message is the same for everyone, so it is read once and cached."""

from importlib.resources import files

from copilot.backends.local.messages import Message
from copilot.planner.intents import Intent

RULES = """\
You route an employee's message about leave (請假) to actions. Write only the actions, one on each line.

book: take new leave or time off (請假, 請特休, 補請, 休一天), one line for each leave
change: correct the time, type or reason of a draft or of the request just made (改成, 換成)
answer: the message answers the question that you asked
submit: send an existing draft for approval (送出, 送審)
approve: a manager approves a leave (核准, 同意)
reject: a manager turns a leave down (駁回, 不准)
cancel: cancel, withdraw or drop an existing leave (取消, 撤銷, 撤回, 銷假)
return_early: come back to work before a leave ends (提早回來, 提前銷假)
comment: add a comment to a leave (留言, 備註)
handover: name the colleague who covers an existing leave (代理人, 交接)
announce: tell the team about an existing leave (通知團隊)
balance: how much leave someone has left or has used (剩幾天, 餘額)
away: who is out, or whether or why someone is out (誰請假, 在不在)
list: find or list leave records (查假單, 紀錄)
status: where one leave stands, or its details (過了嗎, 進度)
inbox: what waits for my approval, or what I wait for (待審核, 待辦)
policy: the rules: days allowed, pay, proof, types (規定, 扣薪, 證明)
people: someone's manager, department or id (主管是誰)
chat: greetings, thanks, and anything else

Copy values from the message. Write ? for what it does not say. who is whose leave it is."""


def _examples() -> list[Message]:
    """Each block of the file is a message, in lines that start with `>`, and the actions for it."""
    messages = []
    for block in files("copilot.planner").joinpath("examples.txt").read_text(encoding="utf-8").split("\n\n"):
        lines = block.splitlines()
        messages.append(Message("user", "\n".join(line[2:] for line in lines if line.startswith(">"))))
        messages.append(Message("assistant", "\n".join(line for line in lines if not line.startswith(">"))))
    return messages


PREFIX = [Message("system", RULES), *_examples()]


def message_for(text: str, earlier: list[Intent], question_is_open: bool) -> Message:
    """Of earlier turns the model gets only what kind they were. It never reads what another person wrote."""
    if question_is_open:
        return Message("user", f"(you asked a question)\n{text}")
    return Message("user", f"(after {earlier[-1].verb})\n{text}" if earlier else text)
