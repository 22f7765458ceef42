from decimal import Decimal

import pytest

from approvals.base.refusals import Forbidden, Refusal
from approvals.models import Approval
from leaveapp.accounting import periods
from leaveapp.actions import importing
from leaveapp.models import LedgerEntry, Mail
from leaveapp.worktime.spans import Asked
from tests.cast import actor, approve, balance, file, moment, travel

pytestmark = pytest.mark.usefixtures("company")


def open_with(hours=50, kind="annual", by="admin", **more):
    return importing.set_opening_balance(actor(by), "E0006", kind, Decimal(hours), **more)


def record(day="2026-10-05", whose="E0006", by="admin"):
    return importing.record_past_leave(actor(by), whose, "annual", Asked(moment(day)))


@pytest.mark.parametrize("steps", [(open_with, record), (record, open_with)])
def test_an_opening_balance_holds_whichever_is_imported_first_and_a_second_import_writes_nothing(steps):
    for step in steps:
        step()
    approve(file("amy", "annual", "2026-12-14"))
    entries = LedgerEntry.objects.count()
    assert (open_with(), record()[1], LedgerEntry.objects.count()) == (None, False, entries)
    assert (balance("amy", "annual").remaining, balance("amy", "annual").used) == (42, 16)


def test_a_corrected_opening_balance_keeps_the_leave_filed_since():
    open_with(50)
    file("amy", "annual", "2026-12-14")
    open_with(60)
    assert balance("amy", "annual").remaining == 52


@pytest.mark.parametrize(("kind", "deferred"), [("annual", 24), ("compensatory", 0)])
def test_a_balance_given_again_for_an_earlier_day_does_not_count_twice(kind, deferred):
    open_with(40, kind, deferred_hours=Decimal(deferred))
    open_with(40, kind, deferred_hours=Decimal(deferred), on=moment("2026-12-01"))
    assert balance("amy", kind).remaining == 40 + deferred


def test_imported_deferred_hours_are_used_first_and_end_with_the_period():
    open_with(128, deferred_hours=Decimal(16))
    approve(file("amy", "annual", "2026-12-14"))
    grant_balances = balance("amy", "annual").grant_balances
    assert [(grant_balance.remaining, str(grant_balance.valid_until)) for grant_balance in grant_balances] == [
        (8, "2027-05-01"),
        (128, "2027-05-01"),
    ]


def test_a_type_that_the_policy_does_not_grant_gets_a_grant_for_its_opening_balance():
    open_with(6, "compensatory")
    assert balance("amy", "compensatory").remaining == 6


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"kind": "official"}, "no balance"),
        ({"hours": "NaN"}, "two decimals"),
        ({"hours": "1e9"}, "fewer than"),
        ({"on": moment("2025-06-01")}, "has ended"),
        ({"kind": "compensatory", "on": moment("2025-06-01")}, "has ended"),
        ({"by": "kevin"}, "Only HR"),
    ],
)
def test_a_bad_opening_balance_is_refused(given, says):
    with pytest.raises(Refusal, match=says):
        open_with(**given)


def test_past_leave_goes_through_each_state_with_no_card_no_mail_and_no_payout():
    leave, _is_new = record("2023-03-06")
    assert [event.status for event in leave.history.all()] == ["draft", "submitted", "approved", "taken"]
    periods.sweep()
    assert not Approval.objects.filter(subject=leave.id).exists()
    assert (Mail.objects.count(), LedgerEntry.objects.filter(kind="payout").count()) == (0, 0)


def test_leave_that_is_not_over_cannot_be_recorded_as_past():
    with pytest.raises(Refusal, match="not over yet"):
        record("2026-12-14")


def test_hr_records_their_own_leave_only_from_before_the_product_was_adopted():
    assert record(whose="E0001")[1] is True
    travel("2026-12-20")
    with pytest.raises(Forbidden):
        record("2026-12-14", whose="E0001")
