from concurrent.futures import ThreadPoolExecutor

from tests.mcp_server.clients import FRIDAY, HANAS_SICK_LEAVE, structured

REQUEST = {"leave_type": "annual", "start": FRIDAY}


def test_the_same_call_sent_eight_times_at_once_writes_once(server, person):
    amy = person("amy")
    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(lambda _: amy.call("create_leave", key="k", **REQUEST)["leave_id"], range(8)))

    assert [leave["leave_id"] for leave in amy.call("search_leaves")["leaves"]] == list(ids)


def test_a_key_covers_one_caller_tool_and_set_of_arguments(server, person):
    calls = [("hana", "a", "One"), ("hana", "a", "One"), ("hana", "b", "One"), ("hana", "a", "Two")]
    for username, key, text in [*calls, ("kevin", "a", "One")]:
        person(username).call("add_comment", key=key, leave_id=HANAS_SICK_LEAVE, text=text)

    assert server.rows("SELECT text FROM leaveapp_comment ORDER BY id") == [("One",), ("One",), ("Two",), ("One",)]


def test_a_key_in_meta_is_the_same_as_in_the_header(server, person):
    amy = person("amy")
    reply = server.mcp(amy.token, "tools/call", name="create_leave", arguments=REQUEST, _meta={"Idempotency-Key": "k"})

    assert structured(reply.json()["result"]) == amy.call("create_leave", key="k", **REQUEST)


def test_a_replay_tells_how_things_stand_now(person):
    amy = person("amy")
    leave_id = amy.call("create_leave", key="k", **REQUEST)["leave_id"]
    submitted = amy.call("update_leave_status", key="k", leave_id=leave_id, status="submitted")

    assert amy.call("update_leave_status", key="k", leave_id=leave_id, status="submitted") == submitted
    assert amy.call("create_leave", key="k", **REQUEST)["status"] == "submitted"
    assert "already submitted" in amy.refusal("update_leave_status", leave_id=leave_id, status="submitted")


def test_a_refused_call_does_not_use_up_its_key(server, person):
    amy = person("amy")
    assert "not a working day" in amy.refusal("create_leave", key="k", leave_type="annual", start="2026-12-19")
    assert "1 to 255 characters" in amy.refusal("create_leave", key="k" * 256, **REQUEST)
    assert server.rows("SELECT count(*) FROM leaveapp_operation") == [(0,)]
