import re
from datetime import timedelta

import pytest
from django.core import mail as sent
from django.test import Client
from django.utils import timezone

from approvals.models import AuditEntry
from leaveapp.models import WrongPassword
from leaveapp.outgoing import outbox
from tests.cast import user

pytestmark = pytest.mark.usefixtures("company")
NEW_PASSWORD = {"new_password1": "typhoon day off", "new_password2": "typhoon day off"}


@pytest.fixture
def minutes_pass(monkeypatch):
    def wait(minutes):
        later = timezone.now() + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return wait


def attempt(password="wrong", name="kevin", address="192.0.2.1", browser=None, **more):
    typed = {"username": name, "password": password}
    return (browser or Client()).post("/accounts/login/", typed, REMOTE_ADDR=address, **more)


def wait_in(page):
    return int(found[1]) if (found := re.search(r"Try again in (\d+) minute", page.text)) else 0


@pytest.mark.parametrize("name", ["kevin", "nobody"])
def test_the_wait_doubles_up_to_an_hour_whether_or_not_the_name_exists(minutes_pass, name):
    waits = []
    for _guess in range(12):
        if wait := wait_in(attempt(name=name)):
            waits.append(wait)
            minutes_pass(wait)
            attempt(name=name.upper())
    assert waits == [1, 2, 4, 8, 16, 32, 60]


def test_each_wrong_password_leaves_a_trace_but_not_what_was_typed(caplog):
    attempt(name="Kevin@example.com")
    attempt(name="my secret phrase")
    attempt("demo", "amy")

    entry = AuditEntry.objects.get(action="wrong_password")
    assert (entry.subject, entry.detail) == ("kevin", {"address": "192.0.2.1"})
    assert "secret phrase" not in caplog.text + str(list(WrongPassword.objects.values()))


def test_a_stranger_who_guesses_all_day_delays_nobody_at_another_address(minutes_pass):
    for _guess in range(80):
        minutes_pass(wait_in(attempt()))
    attempt()
    assert [attempt("demo").status_code, attempt("demo", address="192.0.2.2").status_code] == [429, 302]


def test_guesses_from_many_addresses_are_delayed_and_the_owner_still_gets_in(settings):
    settings.EMAIL_SERVER_SET, usual, new = True, Client(), Client()
    attempt("demo", browser=usual)
    usual.post("/accounts/logout/")

    codes = [attempt(address=f"192.0.2.{number}").status_code for number in range(1, 53)]

    assert codes == [200] * 50 + [429] * 2
    assert attempt("demo", browser=usual).status_code == 302
    new.post("/accounts/reset/", {"email": "kevin@example.com"})
    outbox.send_due()
    new.post(new.get(re.search(r"http\S+", sent.outbox[0].body)[0])["Location"], NEW_PASSWORD)
    assert new.get("/leaves/").status_code == 200


def test_a_browser_known_for_one_account_is_a_stranger_to_another():
    attempt("demo", "amy", browser=(amys := Client()))
    for _guess in range(5):
        attempt()
    assert attempt(browser=amys).status_code == 429


@pytest.mark.parametrize(("is_behind_proxy", "code"), [(True, 302), (False, 429)])
def test_a_forwarded_address_counts_only_behind_the_proxy(settings, is_behind_proxy, code):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if is_behind_proxy else None
    for number in range(5):
        attempt(headers={"X-Forwarded-For": f"198.51.100.7, 2001:db8::{number}"})
    assert attempt(headers={"X-Forwarded-For": "2001:db8::9"}).status_code == 429
    assert attempt("demo", headers={"X-Forwarded-For": "198.51.100.7"}).status_code == code


@pytest.mark.parametrize("page", ["/accounts/password/", "/admin/password_change/"])
def test_the_old_password_cannot_be_guessed_at_an_unattended_screen(client, page):
    attempt("demo", "admin", browser=client)
    codes = [client.post(page, {"old_password": "wrong", **NEW_PASSWORD}, follow=True).status_code for _ in range(6)]
    assert codes == [200] * 5 + [429]
    assert user("admin").check_password("demo")
