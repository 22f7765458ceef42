import re

from django.core import mail as sent

from leaveapp.models import Company, Employee, Mail
from leaveapp.outgoing import outbox
from tests.cast import user

NEW_PASSWORD = {"new_password1": "plum rain in May", "new_password2": "plum rain in May"}


def test_demo_logins_are_shown_only_on_a_demo_database(client, company):
    assert 'data-username="kevin"' in client.get("/accounts/login/").text

    Company.objects.update(is_demo=False)

    assert "kevin" not in client.get("/accounts/login/").text


def test_a_wrong_password_is_refused_in_words(client, company):
    response = client.post("/accounts/login/", {"username": "amy", "password": "wrong"})

    assert "Please enter a correct username and password" in response.text


def test_pages_follow_the_browser_until_a_language_is_chosen(client_of):
    assert '<html lang="zh-hant"' in client_of("amy").get("/leaves/", headers={"Accept-Language": "zh-TW"}).text

    response = client_of("amy").post("/accounts/language/", {"language": "en", "next": "/calendar/"})

    assert response["Location"] == "/calendar/"
    assert '<html lang="en"' in client_of("amy").get("/leaves/", headers={"Accept-Language": "zh-TW"}).text


def test_an_unknown_language_and_a_foreign_address_are_ignored(client_of):
    response = client_of("amy").post("/accounts/language/", {"language": "fr", "next": "https://example.com/"})

    assert response["Location"] == "/"
    assert Employee.objects.get(id="E0006").language == ""


def test_changing_the_password_keeps_the_person_signed_in(client_of):
    response = client_of("amy").post("/accounts/password/", {"old_password": "demo", **NEW_PASSWORD}, follow=True)

    assert "Your password is changed." in response.text
    assert response.context["user"].check_password("plum rain in May")


def test_a_mailed_link_sets_a_password_once(client, company, settings):
    settings.EMAIL_SERVER_SET = True
    client.post("/accounts/reset/", {"email": "Hana@example.com"})
    outbox.send_due()
    link = re.search(r"http://testserver(\S+)", sent.outbox[0].body)[1]

    client.post(client.get(link)["Location"], NEW_PASSWORD)

    assert user("hana").check_password("plum rain in May")
    assert "This link no longer works" in client.get(link, follow=True).text


def test_an_unknown_address_is_answered_like_a_known_one_until_it_floods(client, company, settings):
    settings.EMAIL_SERVER_SET = True
    responses = [client.post("/accounts/reset/", {"email": "nobody@example.com"}) for _attempt in range(4)]

    assert [response.status_code for response in responses] == [302, 302, 302, 429]
    assert not Mail.objects.exists()
