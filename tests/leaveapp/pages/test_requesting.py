import pytest

from approvals.models import AuditEntry
from leaveapp.models import Grant, Leave, LedgerEntry
from tests.cast import balance

ANNUAL = {"leave_type": "annual", "length": "days", "start": "2026-12-15", "part": "morning"}
HALF = {"length": "half", "part": "afternoon"}
TIMES = {"length": "times", "start_time": "10:00", "end_time": "12:00"}


def amys_leaves():
    return Leave.objects.filter(employee="E0006")


@pytest.mark.parametrize(
    ("given", "hours"), [({}, 8), ({"end": "2026-12-17"}, 24), (HALF | {"end": "2026-12-17"}, 4), (TIMES, 2)]
)
def test_submitting_files_the_leave_and_holds_its_hours(client_of, given, hours):
    response = client_of("amy").post("/leaves/new/", ANNUAL | given)

    leave = amys_leaves().get()
    assert (leave.status, leave.hours, response["Location"]) == ("submitted", hours, leave.get_absolute_url())
    assert balance("amy", "annual").pending == hours


@pytest.mark.parametrize("given", [{"end": "2026-12-17"}, HALF, TIMES])
def test_a_draft_opens_for_editing_as_it_was_typed(client_of, given):
    amy = client_of("amy")
    amy.post("/leaves/new/", ANNUAL | given | {"save_draft": ""})

    form = amy.get(f"/leaves/{amys_leaves().get(status='draft').id}/edit/").context["form"]

    assert {name: str(form[name].value())[: len(value)] for name, value in given.items()} == given


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"start": "2026-02-30"}, "start", "not a date"),
        ({"start": "0001-01-01"}, "start", "Check the year"),
        ({"end": "2026-12-14"}, "end", "before the start"),
        ({"start": "2026-12-25"}, "start", "holiday"),
        ({"end": "2027-03-31"}, "leave_type", "short"),
        ({"length": "times"}, "start_time", "required"),
        ({"leave_type": "maternity"} | HALF, "part", "whole calendar days"),
    ],
)
def test_bad_input_is_explained_beside_its_field_and_what_was_typed_is_kept(client_of, given, field, words):
    response = client_of("amy").post("/leaves/new/", ANNUAL | {"reason": "Seeing the sea"} | given)

    assert response.status_code == 400
    assert words in response.context["form"].errors[field][0]
    assert "Seeing the sea</textarea>" in response.text
    assert not amys_leaves().exists()


def test_the_preview_shows_hours_balance_and_approver_and_stores_nothing(client_of):
    def counts():
        return [model.objects.count() for model in (Leave, Grant, LedgerEntry, AuditEntry)]

    amy, before = client_of("amy"), counts()

    preview = amy.post("/leaves/new/preview/", ANNUAL | HALF).text

    assert all(words in preview for words in ["4 h (0.5 day)", "124 h (15.5 days)", "陳志豪 Kevin"])
    assert counts() == before


def test_the_preview_of_a_long_leave_names_both_approvers(client_of):
    preview = client_of("amy").post("/leaves/new/preview/", ANNUAL | {"end": "2026-12-22"}).text

    assert "陳志豪 Kevin → 張國華 Howard" in preview


def test_the_preview_of_an_edit_leaves_the_draft_alone(client_of):
    preview = client_of("hana").post("/leaves/LV-7f3a91/preview/", ANNUAL).text

    assert "8 h (1 day)" in preview
    assert Leave.objects.get(id="LV-7f3a91").hours == 24


def test_the_preview_says_why_a_time_cannot_be_taken(client_of):
    assert "not a working day" in client_of("amy").post("/leaves/new/preview/", ANNUAL | {"start": "2026-12-12"}).text


def test_a_draft_can_be_edited_and_submitted_in_one_go_and_then_not_again(client_of):
    hana = client_of("hana")

    hana.post("/leaves/LV-7f3a91/edit/", ANNUAL)

    leave = Leave.objects.get(id="LV-7f3a91")
    assert (leave.status, leave.hours) == ("submitted", 8)
    assert hana.post("/leaves/LV-7f3a91/edit/", ANNUAL).status_code == 409


@pytest.mark.parametrize(("username", "filed"), [("admin", 1), ("kevin", 0)])
def test_only_hr_files_for_someone_else(client_of, username, filed):
    client_of(username).post("/leaves/new/", ANNUAL | {"employee_id": "E0006"})

    assert amys_leaves().count() == filed
