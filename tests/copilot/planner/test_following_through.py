"""Given the action that the model chose, code must get everything else right."""

import pytest


def leaves_of(chat, employee_id="E0006"):
    query = "select leave_type_id, status, datetime(start, '+8 hours'), hours from leaveapp_leave where employee_id = ?"
    return [
        (kind, status, start[:16], hours)
        for kind, status, start, hours in chat.server.rows(f"{query} order by start", employee_id)
    ]


def tools_called(chat):
    return [tool for (tool,) in chat.server.rows("select tool from copilot_call order by turn_id, position")]


@pytest.mark.parametrize(
    ("message", "model_writes", "filed"),
    [
        ("下週五下午請特休", 'book(who=me, when="下週五下午", type="特休")', [("annual", "2026-12-18 14:00", 4)]),
        (
            "116年2月1日到2月12日請特休",
            'book(who=me, when="116年2月1日到2月12日", type="特休")',
            [("annual", "2027-02-01 09:00", 40)],
        ),
        (
            "Sick tomorrow morning, PTO in the afternoon",
            'book(who=me, when="tomorrow morning", type="Sick")\nbook(who=me, when="afternoon", type="PTO")',
            [("sick", "2026-12-10 09:00", 4), ("annual", "2026-12-10 14:00", 4)],
        ),
        (
            "明天11點到15點事假",
            'book(who=me, when="明天11點到15點", type="事假")',
            [("personal", "2026-12-10 11:00", 3)],
        ),
        ("下週請特休", 'book(who=me, when="下週", type="特休")', [("annual", "2026-12-14 09:00", 40)]),
    ],
)
def test_a_request_becomes_cards_that_submit_it(chat_of, message, model_writes, filed):
    amy = chat_of("amy")
    amy.say(message, model_writes)
    amy.press("accept")
    assert leaves_of(amy) == [(kind, "submitted", start, hours) for kind, start, hours in filed]


def test_one_leave_can_be_cancelled_and_another_filed_in_one_message(chat_of):
    amy = chat_of("amy")
    amy.say("PTO on Dec 15", 'book(who=me, when="Dec 15", type="PTO")')
    amy.press("accept")
    amy.say(
        "Drop my PTO on Dec 15 and file sick leave on Dec 17",
        'cancel(who=me, when="Dec 15", type="PTO")\nbook(who=me, when="Dec 17", type="sick leave")',
    )
    amy.press("accept")
    assert [leave[:2] for leave in leaves_of(amy)] == [("annual", "withdrawn"), ("sick", "submitted")]


def test_what_is_missing_is_asked_for_and_buttons_need_no_model(chat_of):
    amy = chat_of("amy")
    asked = amy.say("Half a day off tomorrow", 'book(who=me, when="Half a day off tomorrow", type=?)')
    assert "Which half" in asked
    assert "Which type" in asked
    assert "Which half" not in amy.say("Afternoon")
    assert leaves_of(amy) == []
    amy.say("Personal leave")
    assert leaves_of(amy) == [("personal", "draft", "2026-12-10 14:00", 4)]


@pytest.mark.parametrize(
    ("correction", "model_writes", "draft"),
    [
        ("不對，改禮拜四整天", 'change(when="禮拜四整天", type=?)', ("annual", "draft", "2026-12-17 09:00", 8)),
        ("make it Thursday", 'change(when="Thursday", type=?)', ("annual", "draft", "2026-12-17 14:00", 4)),
        ("改早上", 'change(when="早上", type=?)', ("annual", "draft", "2026-12-18 09:00", 4)),
        ("不要特休，用事假", 'change(when=?, type="事假")', ("personal", "draft", "2026-12-18 14:00", 4)),
    ],
)
def test_a_correction_changes_the_same_draft_and_leaves_one_live_card(chat_of, correction, model_writes, draft):
    amy = chat_of("amy")
    amy.say("下週五下午請特休", 'book(who=me, when="下週五下午", type="特休")')
    amy.say(correction, model_writes)
    assert leaves_of(amy) == [draft]
    assert len(amy.open_cards()) == 1


def test_a_refused_request_can_be_corrected(chat_of):
    amy = chat_of("amy")
    assert "is a holiday" in amy.say("PTO on Dec 25 afternoon", 'book(who=me, when="Dec 25 afternoon", type="PTO")')
    amy.say("Thursday then", 'change(when="Thursday", type=?)')
    assert leaves_of(amy) == [("annual", "draft", "2026-12-24 14:00", 4)]


def test_a_shared_name_gets_the_card_and_a_question(chat_of):
    hana = chat_of("hana")
    shown = hana.say("PTO next Monday, deputy Amy", 'book(who=me, when="next Monday", type="PTO", cover="Amy")')
    assert "Which Amy" in shown
    hana.press("accept")
    hana.say("the one in Sales", "answer()")
    assert hana.server.rows("select colleague_id from leaveapp_handover") == [("E0008",)]


@pytest.mark.parametrize(
    ("username", "message", "model_writes", "tool", "leave_id", "status"),
    [
        ("hana", "把我那張家庭旅遊的特休送出審核", "submit(who=me)", "update_leave_status", "LV-7f3a91", "submitted"),
        ("hana", "drop my draft", "cancel(who=me)", "withdraw_leave", "LV-7f3a91", "withdrawn"),
        ("kevin", "撤銷小美那張已核准的病假", 'cancel(who="小美")', "cancel_approved_leave", "LV-4be208", "cancelled"),
        ("kevin", "approve Mei's request", 'approve(who="Mei")', "update_leave_status", "LV-92d6f4", "approved"),
        ("kevin", "reject lv-92D6F4", "reject(who=me)", "update_leave_status", "LV-92d6f4", "rejected"),
    ],
)
def test_an_existing_leave_is_searched_for_and_then_acted_on(
    chat_of, username, message, model_writes, tool, leave_id, status
):
    chat = chat_of(username)
    chat.say(message, model_writes)
    chat.press("accept")
    assert tools_called(chat) == ["search_leaves", tool]
    assert chat.server.rows("select status from leaveapp_leave where id = ?", leave_id) == [(status,)]


def test_several_matches_are_offered_and_none_is_guessed(chat_of):
    hana = chat_of("hana")
    shown = hana.say("cancel my leave", "cancel(who=me)")
    assert "LV-7f3a91" in shown
    assert "LV-c19d5a" in shown
    assert hana.open_cards() == []
    assert "Withdraw this leave? LV-7f3a91" in hana.say("the first one", "answer()")


def test_coming_back_early_returns_only_the_later_days(chat_of):
    hana = chat_of("hana")
    shown = hana.say("I'm back at work on Dec 23", "return_early(who=me)")
    assert "Back at work 2026-12-23 (Wed) Hours returned 8 h" in shown


def test_sending_it_again_makes_no_second_leave(chat_of):
    amy = chat_of("amy")
    amy.say("PTO tomorrow", 'book(who=me, when="tomorrow", type="PTO")')
    amy.press("accept")
    assert "already submitted" in amy.say("Did that go through? Send it again", "submit(who=me)")
    assert len(leaves_of(amy)) == 1


@pytest.mark.parametrize(
    ("message", "text", "shown"),
    [("Any remarks on LV-c19d5a", '"Any remarks on LV-c19d5a"', "approved"), ("Note LV-c19d5a?", "?", "What should")],
)
def test_neither_a_whole_message_nor_a_missing_text_is_stored_as_a_comment(chat_of, message, text, shown):
    hana = chat_of("hana")
    assert shown in hana.say(message, f"comment(who=me, text={text})")
    assert hana.server.rows("select text from leaveapp_comment") == []


def test_words_inside_a_comment_do_not_choose_the_leave(chat_of):
    hana = chat_of("hana")
    hana.say("Note on my PTO: not sick tomorrow", 'comment(who=me, type="PTO", text="not sick tomorrow")')
    assert hana.server.rows("select leave_id, text from leaveapp_comment") == [("LV-7f3a91", "not sick tomorrow")]


@pytest.mark.parametrize(
    ("username", "message", "model_writes", "says", "hides"),
    [
        ("amy", "How much PTO is left?", "balance(who=me)", "128 h (16 days)", "Sick"),
        ("amy", "How much PTO has Mei left?", 'balance(who="Mei")', "Only 黃美玲", "120"),
        ("amy", "Why is Mei out on Dec 24?", 'away(who="Mei")', "2026-12-24 (Thu) 09:00–18:00", "Sick"),
        ("amy", "Is sick leave paid?", "policy()", "Half pay", "Annual"),
        ("amy", "Who is my boss?", "people(who=me)", "reports to 陳志豪 Kevin", "Howard"),
        ("amy", "status of LV-4be208", "status(who=me)", "There is no leave LV-4be208", "Sick"),
        ("kevin", "Anything for me?", "inbox()", "LV-92d6f4", "LV-4be208"),
        ("kevin", "All leaves after Dec 23", "list(who=all)", "LV-4be208", "LV-c19d5a"),
        ("kevin", "Where is LV-92d6f4 at?", "status(who=me)", "Waiting for 陳志豪 Kevin", "LV-4be208"),
        ("hana", "approve LV-7f3a91", "approve(who=me)", "must be submitted first", "Accept"),
        ("kevin", "approve LV-7f3a91", "approve(who=me)", "There is no leave LV-7f3a91", "Accept"),
    ],
)
def test_the_server_writes_the_reply(chat_of, username, message, model_writes, says, hides):
    shown = chat_of(username).say(message, model_writes)
    assert says in shown
    assert hides not in shown
