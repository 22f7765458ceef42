import re

import pytest

from approvals.models import Approval
from leaveapp.actions import notes
from leaveapp.models import Leave, Mail
from tests.cast import actor, balance

DRAFT, APPROVED = "/leaves/LV-7f3a91/", "/leaves/LV-c19d5a/"


def accept(client, action):
    card = Approval.objects.get(action=action, status="open")
    assert (
        client.post(f"/approvals/{card.id}/answer/", {"action": "accept", "version": card.version}).status_code == 302
    )


def status_and_hours(leave_id):
    return Leave.objects.values_list("status", "hours").get(id=leave_id)


@pytest.mark.parametrize(
    ("username", "url", "offered"),
    [
        ("hana", DRAFT, {"submit", "withdraw", "handover", "comment"}),
        ("kevin", DRAFT, set()),
        ("hana", APPROVED, {"cancel", "move", "back_early", "take_out", "handover", "announce", "convert", "comment"}),
    ],
)
def test_the_page_offers_what_the_person_can_do_now(client_of, username, url, offered):
    assert set(re.findall(r'name="do" value="(\w+)"', client_of(username).get(url).text)) == offered


def test_a_second_submit_says_where_the_leave_stands(client_of):
    hana = client_of("hana")
    hana.post(DRAFT, {"do": "submit"})

    assert "already submitted" in hana.post(DRAFT, {"do": "submit"}, follow=True).text
    assert Approval.objects.filter(subject="LV-7f3a91").count() == 1


def test_withdrawing_waits_for_the_card_on_the_page(client_of):
    hana = client_of("hana")

    assert "Withdraw this leave?" in hana.post(DRAFT, {"do": "withdraw"}, follow=True).text
    assert status_and_hours("LV-7f3a91") == ("draft", 24)
    accept(hana, "withdraw_leave")
    assert status_and_hours("LV-7f3a91") == ("withdrawn", 24)


@pytest.mark.parametrize(
    ("given", "after"),
    [({"do": "cancel"}, ("cancelled", 16)), ({"do": "back_early", "from_date": "2026-12-23"}, ("approved", 8))],
)
def test_cancelling_takes_the_employee_and_then_the_manager(client_of, given, after):
    hana = client_of("hana")
    hana.post(APPROVED, given)

    accept(hana, "cancel_approved_leave")
    assert status_and_hours("LV-c19d5a") == ("approved", 16)
    accept(client_of("kevin"), "cancel_approved_leave")
    assert status_and_hours("LV-c19d5a") == after


def test_days_change_their_type_once_the_manager_accepts(client_of):
    kevin, days = client_of("kevin"), {"first_day": "2026-12-23", "last_day": "2026-12-23"}
    kevin.post(APPROVED, {"do": "convert", "leave_type": "personal", **days})

    accept(kevin, "convert_leave")

    assert (balance("hana", "sick").used, balance("hana", "personal").used) == (8, 8)


def test_a_day_outside_the_leave_is_refused_beside_its_field(client_of):
    response = client_of("hana").post(APPROVED, {"do": "back_early", "from_date": "2026-12-30"})

    assert response.status_code == 400
    assert re.search(r'id="back_early-from_date_error"[^>]*>Choose a day from', response.text)


def test_the_team_is_told_once_the_manager_accepts(client_of):
    client_of("hana").post(APPROVED, {"do": "announce", "text": "Back on Thursday"})
    notices = Mail.objects.filter(to="amy@example.com")
    assert not notices.exists()

    accept(client_of("kevin"), "announce_absence")

    assert notices.get().body == "Back on Thursday"


def test_a_handover_and_a_comment_show_on_the_page(client_of):
    client_of("hana").post(APPROVED, {"do": "handover", "employee_id": "E0006", "notes": "Water the build"})

    page = client_of("kevin").post(APPROVED, {"do": "comment", "text": "Get well"}, follow=True).text

    assert all(words in page for words in ["<dd>李佳蓉 Amy</dd>", "Water the build", "Get well"])


@pytest.mark.parametrize(("username", "status"), [("admin", "cancelled"), ("kevin", "taken"), ("hana", "taken")])
def test_only_hr_corrects_a_taken_leave(client_of, username, status):
    taken = Leave.objects.get(employee="E0004", status="taken")

    client_of(username).post(taken.get_absolute_url(), {"do": "correct", "reason": "She worked"})

    assert status_and_hours(taken.id)[0] == status


def test_a_colleague_cannot_act_and_an_unknown_action_is_refused(client_of):
    assert client_of("mei").post(APPROVED, {"do": "comment", "text": "Hello"}).status_code == 404
    assert client_of("hana").post(APPROVED, {"do": "approve"}).status_code == 400


def test_queries_do_not_grow_with_comments(client_of, queries_for):
    hana = client_of("hana")
    before = queries_for(hana, APPROVED)
    for username in ("hana", "kevin", "admin"):
        notes.add_comment(actor(username), "LV-c19d5a", "Noted")

    assert queries_for(hana, APPROVED) == before


@pytest.mark.parametrize(
    ("given", "action", "hours"),
    [
        ({"do": "take_out", "from_date": "2026-12-22"}, "cancel_approved_leave", 8),
        ({"do": "take_out", "from_date": "2026-12-22", "part": "morning"}, "cancel_approved_leave", 12),
        ({"do": "move", "start": "2026-12-22", "end": "2026-12-24", "end_part": "morning"}, "move_leave", 20),
    ],
)
def test_days_are_taken_out_or_added_on_the_page(client_of, given, action, hours):
    hana = client_of("hana")
    hana.post(APPROVED, given)

    accept(hana, action)
    accept(client_of("kevin"), action)

    assert status_and_hours("LV-c19d5a") == ("approved", hours)


def test_the_request_form_keeps_half_days_at_both_ends_and_a_cover(client_of):
    amy, days = client_of("amy"), {"start": "2027-03-08", "end": "2027-03-10"}
    given = {"leave_type": "annual", "start_part": "afternoon", "end_part": "morning", "cover_id": "E0004"}
    url = amy.post("/leaves/new/", {**given, **days, "length": "days", "save_draft": ""}).url

    assert Leave.objects.get(employee="E0006").hours == 16
    assert given.items() <= amy.get(f"{url}edit/").context["form"].initial.items()
