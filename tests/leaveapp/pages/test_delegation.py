import pytest

from approvals import live
from approvals.models import AuditEntry
from leaveapp.approval_types.approve_leave import open_workflow
from leaveapp.models import Delegation
from tests.cast import user

TO_SOFIA = {"employee_id": "E0007", "first_day": "2026-12-09", "last_day": "2026-12-11"}


def test_a_delegate_gains_and_loses_the_open_cards_and_both_changes_are_pushed_and_audited(client_of, monkeypatch):
    pushed = []
    monkeypatch.setattr(live, "publish", lambda ids, topic, key: pushed.append((user("sofia").pk in set(ids), key)))
    kevin, sofia, card = client_of("kevin"), client_of("sofia"), open_workflow("LV-92d6f4")

    kevin.post("/delegation/", TO_SOFIA)
    assert card.id in sofia.get("/approvals/").text
    kevin.post(f"/delegation/{Delegation.objects.get().id}/end/")
    assert card.id not in sofia.get("/approvals/").text

    assert pushed == [(True, card.id)] * 2
    trail = AuditEntry.objects.filter(subject="E0003", actor=user("kevin")).order_by("id")
    assert [entry.action for entry in trail] == ["delegated", "delegation_ended"]


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"employee_id": "E0003"}, "employee_id"),
        ({"last_day": "2026-12-08"}, "last_day"),
        ({"first_day": "2026-12-01", "last_day": "2026-12-02"}, "last_day"),
        ({"last_day": "2026-12-20"}, "first_day"),
    ],
)
def test_oneself_and_reversed_past_or_repeated_days_are_refused(client_of, given, field):
    kevin = client_of("kevin")
    kevin.post("/delegation/", TO_SOFIA)

    assert list(kevin.post("/delegation/", TO_SOFIA | given).context["form"].errors) == [field]
    assert Delegation.objects.count() == 1


def test_only_a_manager_delegates_and_only_they_end_it(client_of):
    assert client_of("amy").post("/delegation/", TO_SOFIA).status_code == 400
    client_of("kevin").post("/delegation/", TO_SOFIA)

    assert client_of("sofia").post(f"/delegation/{Delegation.objects.get().id}/end/").status_code == 404
    assert Delegation.objects.get().manager_id == "E0003"
