import os
import re
import shutil
from pathlib import Path

import httpx
import pytest

from leaveapp.project.rig.processes import Process, accepts, free_port
from tests.outside import from_npm
from tests.server import Server

pytestmark = [pytest.mark.clients, pytest.mark.timeout(600)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port, packages = tmp_path_factory.mktemp("oidc"), free_port(), from_npm(["oidc-provider@8"])
    script = shutil.copy(Path(__file__).with_name("provider.mjs"), packages)
    settings = {"OIDC_ISSUER": f"http://127.0.0.1:{port}", "OIDC_CLIENT_ID": "leave", "OIDC_CLIENT_SECRET": "secret"}
    with Server(folder, **settings) as server:
        command = ["node", script, port, f"{server.url}/accounts/oidc/callback/"]
        provider = Process(command, folder / "provider.log", os.environ, lambda: accepts(port))
        try:
            provider.start()
            yield server
        finally:
            provider.kill()


@pytest.fixture
def http(site):
    with httpx.Client(base_url=site.url, follow_redirects=True, verify=False) as client:
        yield client


def sign_in(http, address, wanted="/leaves/"):
    link = re.search('href="(/accounts/oidc/[^"]*)"', http.get("/accounts/login/", params={"next": wanted}).text)[1]
    consent = http.post(http.get(link).url, data={"prompt": "login", "login": address, "password": "any"})
    return http.post(consent.url, data={"prompt": "consent"})


def test_the_provider_signs_in_the_employee_with_that_address(http):
    page = sign_in(http, "Hana@example.com")
    assert (page.url.path, "LV-c19d5a" in page.text) == ("/leaves/", True)


@pytest.mark.parametrize(
    ("address", "told"), [("stranger@example.com", "Ask HR"), ("admin@example.com", "no verified mail address")]
)
def test_an_unknown_or_unverified_address_is_turned_away(http, address, told):
    assert told in sign_in(http, address).text
    assert http.get("/leaves/").url.path == "/accounts/login/"


def test_an_answer_that_this_browser_did_not_ask_for_signs_nobody_in(http):
    assert "did not work" in http.get("/accounts/oidc/callback/?code=made-up&state=made-up").text
    assert http.get("/leaves/").url.path == "/accounts/login/"
