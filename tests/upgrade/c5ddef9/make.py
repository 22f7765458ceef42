"""Writes the files beside it by using commit c5ddef9. Run it in a checkout of that commit:

PYTHONPATH=. .venv/bin/python PATH/TO/make.py
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from tests.copilot.planner.conftest import Chat
from tests.scripted_model import ScriptedModel
from tests.server import Server, wait_for

HERE = Path(__file__).resolve().parent
# Sofia's year of service ends between these two, and she has no opening balance.
FOUNDED, NOW = "2026-10-01T10:00", "2026-12-09T10:00"
PROOF = b"%PDF-1.4\nA doctor's note"
SHELL = """
from tests.cast import *
from leaveapp.onboarding import invitations
clock.start_at(NOW)
for name in ("joined", "invited"):
    hire(name, "2026-12-01")
invitations.invite(actor("admin"), Employee.objects.all())
people.record_departure(actor("admin"), "E0008", moment("2026-12-08"))
approve(file("hana", "annual", "2026-12-14", reason="搬家"))
cancel(approve(file("kevin", "annual", "2026-12-21", reason="Skiing")))
answer("kevin", card_of(file("mei", "personal", "2026-12-22", reason="Bank")), "decline", comment="Release day")
file("hana", "sick", "2026-12-17", reason="回診")
answer("kevin", card_of(file("mei", "annual", "2027-01-11", "2027-01-18", reason="Iceland")))
question("hana", "cancel_approved_leave", approve(file("hana", "annual", "2026-12-23")))
"""


def live(server, model):
    (balances := server.data_dir.parent / "balances.csv").write_text(
        "employee_id,leave_type,hours,deferred_hours\nE0005,annual,80,16\n"
    )
    server.manage("import_balances", str(balances))
    server.kill()
    server.now = NOW
    server.start()
    wait_for(lambda: server.rows("select 1 from leaveapp_ledgerentry where kind = 'payout'"), 120)

    for username, day in [("amyliu", "Dec 8"), ("hana", "Dec 29")]:
        chat = Chat(server, model, username)
        chat.say(f"Sick leave on {day}", f'book(who=me, when="{day}", type="Sick leave")')
        chat.press("decline" if username == "hana" else "cancel")
    # Years of use, in real time.
    server.rows("update copilot_turn set created_at = '2024-01-01 02:00:00'")
    server.rows("update copilot_conversation set last_used_at = '2024-01-01 02:00:00'")
    server.manage("shell", "-c", SHELL)

    hana = Chat(server, model, "hana")
    ((sick,),) = server.rows("select id from leaveapp_leave where reason = '回診' and employee_id = 'E0004'")
    upload = {"files": {"proof": ("note.pdf", PROOF)}, "headers": {"X-CSRFToken": hana.http.cookies["csrftoken"]}}
    assert hana.http.post(f"/leaves/{sick}/attachments/", **upload).status_code == 302

    hana._post("/accounts/reset/", email="sofia@example.com")
    mails = server.rows('select "to", body from leaveapp_mail')
    links = {to: found[0] for to, body in mails if (found := re.search(r"/accounts/(invitation|reset)/\S+", body))}
    form = hana.http.get(links["joined@example.com"]).headers["Location"]
    hana._post(form, new_password1="plum rain in May", new_password2="plum rain in May")

    amy = Chat(server, model, "amy")
    amy.say("下週五下午請特休", 'book(who=me, when="下週五下午", type="特休")')
    ((plan, noticed),) = server.rows("select plan, noticed from copilot_turn where status = 'parked'")
    assert json.loads(plan)
    assert json.loads(noticed)

    token = server.token("admin", days=36500)

    def balances_of(employee_id):
        reply = server.mcp(token, "tools/call", name="get_leave_balance", arguments={"employee_id": employee_id})
        found = reply.json()["result"]["structuredContent"]["balances"]
        hours = ["granted_hours", "used_hours", "pending_hours", "remaining_hours"]
        return {each["leave_type"]: " ".join(str(each[name]) for name in hours) for each in found}

    return {
        "now": NOW,
        "token": token,
        "links": links,
        "balances": {f"E000{number}": balances_of(f"E000{number}") for number in range(1, 8)},
        "payroll": {month: server.manage("export_payroll", month).splitlines() for month in ("2026-10", "2026-12")},
    }


with TemporaryDirectory() as scratch, ScriptedModel() as model:
    (folder := Path(scratch, "company")).mkdir()
    (folder / "secret_key").write_text("only-for-this-test\n")
    local = {"DJANGO_SETTINGS_MODULE": "tests.copilot.planner.settings", "COPILOT_MODEL": "local"}
    with Server(folder, now=FOUNDED, COPILOT_BASE_URL=model.url, **local) as server:
        seen = live(server, model)
    server.manage("backup", f"{scratch}/backup.zip")
    shutil.copyfile(f"{scratch}/backup.zip", HERE / "backup.zip")
    with closing(sqlite3.connect(folder / "leave.sqlite3")) as database:
        database.execute("vacuum")
    with ZipFile(HERE / "folder.zip", "w", ZIP_DEFLATED) as archive:
        for path in [folder / "leave.sqlite3", folder / "secret_key", *folder.glob("uploads/*/*")]:
            archive.write(path, path.relative_to(folder))
    (HERE / "seen.json").write_text(json.dumps(seen, ensure_ascii=False, indent=1) + "\n")
