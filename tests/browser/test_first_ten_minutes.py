import csv
import re
from datetime import date, timedelta

import holidays
import pytest
from playwright.sync_api import expect

from tests.browser.steps import card_about, request_leave
from tests.server import Server, wait_for

PASSWORD = "plum rain in May"
PEOPLE = """員工編號,姓名,電子郵件,主管編號,部門,到職日
E002,陳小本,Ben@acme.example,E001,Sales,110/3/1
E001,Ada Lin,ada@acme.example,,HR,2020/1/6
"""
BALANCES = "employee_id,leave_type,hours\nE002,annual,20\n"


@pytest.fixture
def empty_server(tmp_path):
    with Server(tmp_path, demo=False) as server:
        yield server


@pytest.fixture
def visitor(browser, empty_server):
    contexts = []

    def visitor():
        contexts.append(browser.new_context(base_url=empty_server.url, locale="en-US", timezone_id="Asia/Taipei"))
        return contexts[-1].new_page()

    yield visitor
    for context in contexts:
        context.close()


def fill(page, button, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name=button).click()


def import_file(page, link, text):
    page.get_by_role("link", name=link).click()
    page.set_input_files("[type=file]", {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode()})
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Confirm").click()
    page.wait_for_url("**/setup/")


def next_working_day():
    calendar, day = holidays.country_holidays("TW"), date.today() + timedelta(days=2)
    while day.weekday() > 4 or day in calendar:
        day += timedelta(days=1)
    return day


def test_from_an_empty_database_to_an_invited_employees_leave_in_the_payroll(empty_server, visitor):
    ada, ben, day = visitor(), visitor(), next_working_day()
    ben.goto("/")
    expect(ben.get_by_role("heading", name="Not set up yet")).to_be_visible()

    ada.goto(wait_for(lambda: re.search(r"http\S+/setup/account/\S+", empty_server.log.read_text()))[0])
    account = {"name": "Ada Lin", "email": "ada@acme.example", "employee_id": "1001", "hire_date": "2020-01-06"}
    fill(ada, "Create the account", **account, password=PASSWORD, password_again=PASSWORD)
    ada.select_option("[name=country]", "TW")
    fill(ada, "Save the company", name="Acme", hours="09:00-12:00, 13:00-17:30")
    import_file(ada, "Import people", PEOPLE)
    import_file(ada, "Import opening balances", BALANCES)
    ada.get_by_role("button", name="Invite 1 person").click()
    link = ada.get_by_label("陳小本").input_value()

    ben.goto(link)
    fill(ben, "Save the password", new_password1=PASSWORD, new_password2=PASSWORD)
    ben.get_by_role("link", name="My leave").click()
    expect(ben.locator(".balance", has_text="Annual leave").locator(".figure")).to_contain_text("20 h")
    leave_id = request_leave(ben, day.isoformat())

    ada.goto("/approvals/")
    card_about(ada, leave_id).get_by_role("button", name="Accept").click()
    expect(ben.locator("#leave-facts .badge")).to_have_text("Approved")
    ada.goto("/payroll/")
    with ada.expect_download() as download:
        fill(ada, "Download", month=f"{day:%Y-%m}")

    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["employee_id"], row["name"], row["leave_type"], row["pay_percent"], row["hours"]) for row in rows] == [
        ("E002", "陳小本", "annual", "100", "7.5")
    ]
