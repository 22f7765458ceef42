import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from approvals import access
from approvals.base.refusals import Conflict, Forbidden, NotFound, Refusal
from approvals.cards import LiveCards, card_for
from approvals.deciding import decide
from approvals.models import AuditEntry, Door
from leaveapp.actions import filing
from leaveapp.models import Company, Delegation, Employee
from leaveapp.worktime.spans import Asked
from tests.cast import (
    actor,
    answer,
    approve,
    balance,
    card_of,
    file,
    fresh,
    hire,
    mail_to,
    moment,
    travel,
    user,
    waits_for,
)

pytestmark = pytest.mark.usefixtures("company")


def long_leave(who="amy"):
    return file(who, "annual", "2026-12-14", "2026-12-21")


def inbox(who):
    return [approval.id for approval in access.waiting_for(user(who))]


def delegate_to(employee_id):
    days = {"first_day": moment("2026-12-10"), "last_day": moment("2026-12-11")}
    Delegation.objects.create(manager_id="E0003", delegate_id=employee_id, **days)


@pytest.mark.parametrize(
    ("given", "card_status", "leave_status", "remaining"),
    [
        ("accept", "accepted", "approved", 120),
        ("decline", "declined", "rejected", 128),
        ("cancel", "open", "submitted", 120),
        ("return", "returned", "draft", 128),
    ],
)
def test_each_answer_has_its_own_effect(given, card_status, leave_status, remaining):
    leave = file("amy", "annual", "2026-12-14")
    card = answer("kevin", card_of(leave), given, comment="See me")
    assert (card.status, fresh(leave).status, balance("amy", "annual").remaining) == (
        card_status,
        leave_status,
        remaining,
    )


def test_a_card_kept_for_later_leaves_the_count_and_can_still_be_answered():
    card = card_of(file("amyliu", "annual", "2026-12-14"))
    answer("sofia", card, "cancel")
    assert (access.waiting_count(user("sofia")), inbox("sofia")) == (0, [card.id])
    assert answer("sofia", card).status == "accepted"


def test_sending_back_needs_a_comment_and_the_draft_can_be_submitted_again():
    leave = file("amy", "annual", "2026-12-14")
    with pytest.raises(Refusal, match="Write a comment"):
        answer("kevin", card_of(leave), "return")
    first = answer("kevin", card_of(leave), "return", comment="Take Tuesday")
    filing.edit_draft(actor("amy"), leave.id, asked=Asked(moment("2026-12-15")))
    assert filing.submit(actor("amy"), leave.id).id != first.id


def test_only_leave_over_forty_hours_needs_the_managers_manager():
    assert answer("kevin", card_of(file("hana", "annual", "2026-12-14", "2026-12-18"))).status == "accepted"
    leave = long_leave()
    with pytest.raises(Forbidden):
        answer("howard", card_of(leave))
    card = answer("kevin", card_of(leave))
    assert (fresh(leave).status, waits_for(card), len(mail_to("howard"))) == ("submitted", ["howard"], 1)
    with pytest.raises(Forbidden):
        answer("kevin", card)
    assert answer("howard", card, "decline").outcome == {"status": "rejected"}


def test_an_earlier_end_shortens_the_leave_and_can_make_the_second_step_needless():
    leave = long_leave()
    card = answer("kevin", card_of(leave), end="2026-12-16")
    assert [step.status for step in card.steps.all()] == ["accepted", "skipped"]
    assert (fresh(leave).status, fresh(leave).hours, balance("amy", "annual").used) == ("approved", 24, 24)


@pytest.mark.parametrize("end", ["2026-12-11", "2026-12-22", "soon"])
def test_an_end_outside_the_leave_is_refused_and_the_card_still_waits(end):
    card = card_of(long_leave())
    with pytest.raises(Refusal):
        answer("kevin", card, end=end)
    assert waits_for(card) == ["kevin"]


def test_leave_that_cannot_be_rejected_is_not():
    leave = file("amy", "menstrual", "2026-12-14")
    with pytest.raises(Refusal, match="cannot be rejected"):
        answer("kevin", card_of(leave), "decline")
    assert waits_for(card_of(leave)) == ["kevin"]


@pytest.mark.parametrize(("applicant", "approver"), [("kevin", "howard"), ("howard", "admin"), ("admin", "howard")])
def test_someone_else_approves_an_approver(applicant, approver):
    card = card_of(file(applicant, "annual", "2026-12-14"))
    assert (waits_for(card), card.id in inbox(approver)) == ([approver], True)
    with pytest.raises(Forbidden):
        answer(applicant, card)


@pytest.mark.parametrize(
    ("who", "how", "refusal"),
    [
        ("hana", {}, NotFound),
        ("sofia", {}, NotFound),
        ("admin", {}, Forbidden),
        ("kevin", {"may_approve": False}, Forbidden),
        ("kevin", {"may_write": False}, Forbidden),
    ],
)
def test_nobody_else_and_no_lesser_token_can_answer(who, how, refusal):
    card = card_of(file("amy", "annual", "2026-12-14"))
    with pytest.raises(refusal):
        decide(actor(who, **how), card.id, "accept")


def test_a_settled_card_is_refused_with_what_happened():
    card = answer("kevin", card_of(file("amy", "annual", "2026-12-14")))
    with pytest.raises(Conflict, match="Kevin approved"):
        answer("kevin", card, "decline")


def test_a_delegate_may_answer_only_between_their_dates():
    delegate_to("E0007")
    card, seen = card_of(file("amy", "annual", "2026-12-14")), []
    for day in ("2026-12-09T23:59", "2026-12-10", "2026-12-11T23:59", "2026-12-12"):
        travel(day)
        seen.append(card.id in inbox("sofia"))
    assert seen == [False, True, True, False]


def test_a_delegate_approves_neither_their_own_leave_nor_both_steps():
    delegate_to("E0002")
    delegate_to("E0006")
    travel("2026-12-10")
    card = card_of(long_leave())
    assert waits_for(card) == ["kevin", "howard"]
    assert (waits_for(answer("howard", card)), inbox("admin")) == (["admin"], [card.id])


def test_hr_stands_in_for_a_manager_whose_account_is_off():
    card = card_of(file("amyliu", "annual", "2026-12-14"))
    User.objects.filter(username="sofia").update(is_active=False)
    assert inbox("admin") == [card.id]


def test_hr_stands_in_for_a_manager_who_filed_the_leave():
    Employee.objects.filter(id="E0003").update(is_hr=True)
    leave = filing.file(actor("kevin"), "annual", Asked(moment("2026-12-14")), employee_id="E0006")
    assert (waits_for(card_of(leave)), inbox("admin")) == (["admin"], [card_of(leave).id])


def test_an_empty_second_step_is_skipped_and_recorded():
    card = answer("admin", card_of(long_leave("howard")))
    assert card.status == "accepted"
    assert AuditEntry.objects.get(approval_id=card.id, event="skipped").detail == {"step": 2, "why": "nobody to ask"}


def test_an_empty_first_step_is_flagged_to_hr_and_waits_until_someone_can_answer():
    Employee.objects.filter(id="E0001").update(manager=None)
    card = card_of(file("admin", "annual", "2026-12-14"))
    assert (waits_for(card), mail_to("admin")[0].subject[:23]) == ([], "Nobody can approve this")
    hire("helen", "2020-01-01", is_hr=True)
    assert (inbox("helen"), len(mail_to("helen"))) == ([card.id], 1)


def test_accepting_in_bulk_follows_the_same_rules_as_one_by_one(client):
    leaves = [file("amy", "annual", "2026-12-10"), long_leave(), file("kevin", "annual", "2026-12-10")]
    client.force_login(user("kevin"))
    client.post(reverse("accept-many"), {"chosen": [f"{card.id} {card.version}" for card in map(card_of, leaves)]})
    assert [fresh(leave).status for leave in leaves] == ["approved", "submitted", "submitted"]
    assert waits_for(card_of(leaves[1])) == ["howard"]


def test_the_card_warns_when_more_of_the_team_is_away_at_once_than_the_company_allows():
    def warnings():
        return card_for(user("kevin"), card).description.warnings

    card = card_of(file("amy", "annual", "2026-12-14", "2026-12-16"))
    approve(file("hana", "annual", "2026-12-14", "2026-12-15"))
    approve(file("mei", "annual", "2026-12-16"))
    assert warnings() == []
    approve(file("kevin", "annual", "2026-12-15"))
    assert warnings() == ["With this leave, 3 of the team's 4 people are away on 2026-12-15 (Tue)."]
    Company.objects.update(away_warning_percent=100)
    assert warnings() == []


def test_the_audit_trail_says_who_asked_what_was_shown_who_answered_and_what_was_written():
    leave = file("amy", "annual", "2026-12-14")
    decide(actor("kevin", door=Door.API), card_of(leave).id, "accept", {"comment": "Enjoy"})
    trail = list(AuditEntry.objects.filter(subject=leave.id).order_by("id"))
    assert [(entry.event, entry.actor.username, entry.door) for entry in trail] == [
        ("wrote", "amy", "page"),
        ("wrote", "amy", "page"),
        ("asked", "amy", "page"),
        ("answered", "kevin", "api"),
        ("wrote", "kevin", "api"),
        ("settled", "kevin", "api"),
    ]
    assert trail[3].detail["card"]["facts"]["Balance after"] == "120 h (15 days)"
    assert (trail[3].detail["payload"], trail[4].detail["status"]) == ({"comment": "Enjoy"}, "approved")


def test_a_page_that_reconnects_catches_up_on_what_its_reader_answers_and_what_they_asked():
    since = timezone.now()
    card = card_of(file("amy", "annual", "2026-12-14"))
    missed = [LiveCards().missed(user(who), since, shown=[]) for who in ("kevin", "amy", "hana")]
    assert missed == [[card.id], [card.id], []]
