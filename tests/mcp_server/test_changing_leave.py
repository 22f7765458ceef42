"""Moving, splitting and delegating, through the SDK's client."""

from tests.mcp_server.clients import ACCEPT, HANAS_SICK_LEAVE

SICK = {"leave_id": HANAS_SICK_LEAVE}


def test_a_leave_is_moved_and_split_with_a_delegates_accept(sdk_person):
    hana, kevin, amy = sdk_person("hana"), sdk_person("kevin", may_approve=True), sdk_person("amy", may_approve=True)
    named = kevin.call("delegate_approvals", ACCEPT, employee_id="E0006", start="2026-12-09", end="2026-12-11")
    assert named["status"] == "delegated"

    asked = hana.call("move_leave", ACCEPT, **SICK, start="2027-01-11", end="2027-01-13")
    assert asked["status"] == "awaiting_approval"
    assert all(fact in hana.asked[0].message for fact in (HANAS_SICK_LEAVE, "2026-12-22", "2027-01-11", "24 h"))
    assert hana.call("get_leave", **SICK)["start"].startswith("2026-12-22")

    assert amy.call("update_leave_status", ACCEPT, **SICK, status="approved")["status"] == "approved"
    split = kevin.call("cancel_approved_leave", ACCEPT, **SICK, from_date="2027-01-12", part="morning")

    later, earlier = hana.call("search_leaves", leave_type="sick", start_after="2027-01-01")["leaves"]
    assert (earlier["leave_id"], earlier["hours"], later["hours"]) == (HANAS_SICK_LEAVE, 8, 12)
    assert (split["status"], later["leave_id"] in split["message"]) == ("approved", True)
