import re

import pytest

from tests.cast import approve, file


def names(client, query=""):
    return {entry.name for day in client.get(f"/calendar/?{query}").context["days"] for entry in day.entries}


def entries_of(name, client, query=""):
    found = re.findall(r'<li class="away.*?</li>', client.get(f"/calendar/?{query}").text, re.DOTALL)
    return [entry for entry in found if name in entry]


def test_a_colleague_sees_only_away_and_the_manager_sees_the_leave(client_of):
    assert entries_of("Hana", client_of("mei")) == ['<li class="away">林筱涵 Hana <small>Away </small></li>'] * 2
    assert all("Sick leave" in entry and "LV-c19d5a" in entry for entry in entries_of("Hana", client_of("kevin")))


def test_a_request_that_waits_is_hidden_from_colleagues(client_of):
    assert entries_of("黃美玲", client_of("hana"), "month=2027-01") == []
    assert "14:00–18:00 · Submitted" in entries_of("黃美玲", client_of("kevin"), "month=2027-01")[0]


def test_a_leave_that_counts_weekends_looks_like_any_other(client_of):
    approve(file("amy", "maternity", "2027-03-08", "2027-03-19"))
    approve(file("hana", "annual", "2027-03-08", "2027-03-19"))
    mei = client_of("mei")

    assert len(entries_of("Amy", mei, "month=2027-03")) == len(entries_of("Hana", mei, "month=2027-03")) == 10


def test_the_filter_narrows_to_a_team_or_a_department(client_of):
    amy = client_of("amy")

    assert names(amy, "group=team") == {"林筱涵 Hana", "黃美玲"}
    assert names(amy, "group=department:Sales") == {"吳淑芬 Sofia"}


def test_holidays_are_named(client_of):
    assert "Constitution Day" in client_of("amy").get("/calendar/").text


@pytest.mark.parametrize("query", ["month=2026-13", "month=9999-12", "month=soon&group=nobody"])
def test_a_month_that_is_not_one_shows_this_month(client_of, query):
    assert "<h1>December 2026</h1>" in client_of("amy").get(f"/calendar/?{query}").text


def test_queries_do_not_grow_with_leaves(client_of, queries_for):
    kevin = client_of("kevin")
    before = queries_for(kevin, "/calendar/")
    for username in ("amy", "hana", "amyliu"):
        approve(file(username, "annual", "2026-12-15"))

    assert queries_for(kevin, "/calendar/") == before
