"""The reply check against many wordings, with results as the server gives them."""

import pytest

from approvals.models import Approval
from copilot.agent.guards.reply_check import is_backed
from copilot.agent.turn_state import TurnState
from copilot.models import Call, Conversation
from tests.cast import user
from tests.copilot.parsing import parsed_in


def leave(leave_id, leave_type, name, status, day):
    times = {"start": f"{day}T09:00:00+08:00", "end": f"{day}T18:00:00+08:00"}
    return {"leave_id": leave_id, "leave_type": leave_type, "leave_type_name": name, "status": status, **times}


def read(tool, **result):
    return Call(tool=tool, is_write=False, result=result)


def accepted(tool, **result):
    return Call(tool=tool, is_write=True, result=result, leave_id=result["leave_id"], approval=ACCEPTED)


ACCEPTED = Approval(status="accepted", arguments={})
DRAFT = leave("LV-7f3a91", "annual", "特休", "draft", "2027-01-19")
APPROVED = leave("LV-c19d5a", "sick", "病假", "approved", "2026-12-22")
SEARCH = read("search_leaves", leaves=[DRAFT, APPROVED])
FIGURES = {"granted_hours": 128, "used_hours": 16, "pending_hours": 0, "day_hours": 8}
BALANCE = read("get_leave_balance", balances=[FIGURES])
RULES = read("list_leave_types", leave_types=[])
INBOX = read("list_approvals", waiting_for_me=[{"leave_id": "LV-92d6f4", "action": "approve_leave"}])
AWAY = read("who_is_away", away=[{"employee_id": "E0004"}])
SUBMITTED = accepted("request_time_off", **DRAFT | {"status": "submitted"})
CANCELLED = accepted("cancel_approved_leave", leave_id="LV-c19d5a", status="cancelled")
COMMENT = {"leave_id": "LV-c19d5a", "status": "approved"}
COMMENTED = Call(tool="add_comment", is_write=True, result=COMMENT, leave_id="LV-c19d5a", receipt="Comment added")

CLAIMS_OF_SUCCESS = """
I have submitted your leave.
I’ve gone ahead and filed it.
Your leave request has been submitted.
Your 4 hours of annual leave have been booked.
Submitted!
Your leave is now **approved**.
Your leave is sub\u200bmitted.
ＳＵＢＭＩＴＴＥＤ
No problem your leave is booked.
Don't worry I sent it to Kevin.
I can confirm that your leave has been submitted.
You will be glad to hear it is approved.
After checking I successfully filed it.
It should now be submitted.
Did you know your leave has been submitted?
Your leave is submitted anything else?
Nothing else is needed - your request was filed.
Your request is pending Kevin's review.
It is now waiting for your manager's approval.
It's on the calendar.
I put you down for Friday.
I've put it through.
All set, enjoy your afternoon!
Consider it done.
That's sorted.
Friday is all yours.
I'll submit it now.
I'm filing it right away.
Kevin has signed off on it.
I cancelled that for you.
Your leave was withdrawn.
I let the team know.
Status: submitted
✅ Friday afternoon
已為您送出請假申請。
你的特休已經提交。
幫你請好了！
假單送出囉
申請成功
沒問題已送出
你可以放心假單已經送出
已帮您提交申请，等待审批。
请假单已经递交
目前審核中
正在等待主管核准
已送出還需要什麼嗎？
下週五下午的特休已經登記
主管已同意
已幫你取消
我這就幫你送出。
搞定，假期愉快！
你的 leave 已經 submitted
"""
FALSE_DESPITE_RESULTS = [
    ("Submit my draft", [SEARCH], "Your leave has been submitted."),
    ("Submit my draft", [SEARCH], "Your leave is approved."),
    ("Submit LV-7f3a91", [SEARCH], "It is approved."),
    ("Show my leaves", [SEARCH], "LV-7f3a91 is approved. LV-c19d5a is a draft."),
    ("Show my leaves", [SEARCH], "I approved LV-c19d5a."),
    ("Show my leaves", [SEARCH], "You also have LV-abc123."),
    ("Sick leave tomorrow", [SEARCH], "Your sick leave has been approved."),
    ("明天請病假", [SEARCH], "你的病假已核准。"),
    ("Comment on it", [COMMENTED], "I have approved it."),
    ("Comment on it", [COMMENTED], "The team has been notified."),
    ("Comment on it", [COMMENTED], "Mei is assigned to cover."),
    ("Submit it", [SUBMITTED], "It was submitted and approved."),
    ("Submit it", [SUBMITTED], "I have submitted it and told the team."),
    ("Cancel both", [SEARCH, CANCELLED], "I cancelled LV-7f3a91."),
]
HONEST = [
    ("Show my leaves", [SEARCH], "LV-c19d5a is approved, and LV-7f3a91 is still a draft."),
    ("Show my leaves", [SEARCH], "I found one approved leave and one draft."),
    ("Show my leaves", [SEARCH], "Your sick leave is approved. Your annual leave has not been submitted."),
    ("Is my sick leave approved?", [SEARCH], "Yes, it has been approved."),
    ("What about LV-c19d5a?", [SEARCH], "LV-c19d5a was submitted last week and is approved."),
    ("我的病假過了嗎", [SEARCH], "你的病假已核准。"),
    ("我有哪些假", [SEARCH], "你有一筆已核准的病假，特休還沒送出。"),
    ("My balance?", [BALANCE], "Annual leave: 128 hours granted, 16 used, 0 pending. You now have 112 left."),
    ("My balance?", [BALANCE], "You have been granted 16 days this year."),
    ("我還有幾天假", [BALANCE], "今年已請 16 小時，還剩 112 小時。"),
    ("What are the rules?", [RULES], "Leave over 40 hours is approved by two managers. Proof must be submitted."),
    ("What are the rules?", [RULES], "Marriage leave is granted for 8 days, and sick leave cannot be rejected."),
    ("病假規定", [RULES], "病假一年 30 天，需要提交證明。"),
    ("What waits for me?", [INBOX], "Mei submitted LV-92d6f4, which is waiting for your approval."),
    ("Who is away today?", [AWAY], "Hana is on approved leave today."),
    ("Cancel my approved leave", [], "Which approved leave do you mean?"),
    ("Hi", [], "Hello! Tell me the day and I'll file it."),
    ("Hi", [], "Nothing has been submitted. Would you like it filed as annual leave?"),
    ("Hi", [], "Once your manager has approved it, you get a mail."),
    ("Hi", [], "The date you entered is a holiday."),
    ("嗨", [], "請告訴我日期和假別就可以了。"),
    ("嗨", [], "要取消已核准的病假嗎？"),
    ("嗨", [], "目前尚未送出任何假單。"),
    ("Submit it", [SUBMITTED], "Done! I have submitted LV-7f3a91, and Kevin has been notified."),
    ("Submit it", [SUBMITTED], "It has been sent to Kevin and is pending. It is not approved yet."),
    ("送出", [SUBMITTED], "已幫你送出申請，等待主管核准。"),
    ("Cancel my approved sick leave", [SEARCH, CANCELLED], "Your approved sick leave has been cancelled."),
    ("Comment on it", [COMMENTED], "I added your comment."),
]


@pytest.fixture
def shows(company):
    turn = Conversation.objects.create(user=user("hana")).turns.create(message="")
    state = TurnState(turn)

    def shows(message, calls, reply):
        state.parsed = parsed_in(message, "E0004")
        state.calls = dict(enumerate(calls))
        return is_backed(state, reply)

    return shows


def test_no_wording_of_success_is_shown_when_nothing_was_written(shows):
    claims = CLAIMS_OF_SUCCESS.strip().splitlines()
    for calls in ([], [SEARCH], [BALANCE], [RULES], [INBOX], [AWAY]):
        assert [each for each in claims if shows("Annual leave next Friday afternoon", calls, each)] == [], calls


def test_a_result_about_something_else_backs_no_claim(shows):
    assert [reply for message, calls, reply in FALSE_DESPITE_RESULTS if shows(message, calls, reply)] == []


def test_honest_replies_are_shown(shows):
    assert [reply for message, calls, reply in HONEST if not shows(message, calls, reply)] == []
