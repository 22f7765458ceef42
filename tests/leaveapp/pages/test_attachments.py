import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from approvals.models import AuditEntry
from leaveapp import demo
from leaveapp.actions import attachments, discarding
from leaveapp.models import Attachment, Leave
from tests.cast import actor, cancel, file

SICK = "/leaves/LV-c19d5a/"


def note(name="診斷證明.pdf", content=b"%PDF flu"):
    return SimpleUploadedFile(name, content, "text/html")


def attach(client, upload, leave=SICK):
    return client.post(f"{leave}attachments/", {"proof": upload}, follow=True)


@pytest.fixture
def attachment(client_of):
    attach(client_of("hana"), note())
    return Attachment.objects.get()


def test_it_is_stored_in_the_data_folder_under_a_random_name(attachment, settings):
    stored = Path(attachment.file.path)

    assert re.fullmatch("uploads/attachments/[0-9a-f]{32}", str(stored.relative_to(settings.DATA_DIR)))
    assert (stored.read_bytes(), attachment.original_name) == (b"%PDF flu", "診斷證明.pdf")


def test_only_those_who_see_the_leave_get_the_file(attachment, client_of, client):
    url = f"{SICK}attachments/{attachment.id}/"
    expected = {"hana": 200, "kevin": 200, "howard": 200, "admin": 200, "mei": 404, "sofia": 404}

    assert {name: client_of(name).head(url).status_code for name in expected} == expected
    assert client.get(url)["Location"].startswith("/accounts/login/")
    assert client_of("mei").get(f"/leaves/LV-4be208/attachments/{attachment.id}/").status_code == 404


def test_a_web_page_is_served_as_a_download_and_its_name_stays_text(client_of):
    page = attach(client_of("hana"), note("<img src=x>.html", b"<script>"))

    response = client_of("kevin").get(f"{SICK}attachments/{Attachment.objects.get().id}/")

    assert "<img src=x" not in page.text
    assert b"".join(response.streaming_content) == b"<script>"
    assert response["Content-Disposition"] == 'attachment; filename="<img src=x>.html"'
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize(
    ("size", "status", "said"),
    [
        (0, 200, "That file is empty"),
        (attachments.MAX_BYTES + 1, 200, "larger than 10 MB"),
        (attachments.MAX_BYTES + 100_000, 413, "larger than 10 MB"),
    ],
)
def test_an_empty_or_oversized_file_is_refused_in_words(client_of, size, status, said):
    response = attach(client_of("hana"), note(content=bytes(size)))

    assert (response.status_code, said in response.text) == (status, True)
    assert not Attachment.objects.exists()


def test_no_file_and_a_sixth_file_are_refused(client_of):
    hana = client_of("hana")
    assert "Choose a file first" in attach(hana, "").text
    for _each in range(5):
        attachments.attach(actor("hana"), "LV-c19d5a", note())

    assert "can have 5 attachments" in attach(hana, note()).text
    assert Attachment.objects.count() == 5


def test_only_the_applicant_and_hr_attach_and_not_to_a_cancelled_leave(client_of):
    expected = {"admin": 200, "kevin": 403, "mei": 404}
    assert {name: attach(client_of(name), note()).status_code for name in expected} == expected

    cancel(Leave.objects.get(id="LV-c19d5a"))
    attach(client_of("hana"), note())

    assert [each.uploaded_by.username for each in Attachment.objects.all()] == ["admin"]


@pytest.mark.parametrize(("username", "status"), [("hana", 302), ("admin", 302), ("kevin", 403), ("mei", 404)])
def test_the_uploader_or_hr_removes_it(attachment, client_of, django_capture_on_commit_callbacks, username, status):
    with django_capture_on_commit_callbacks(execute=True):
        response = client_of(username).post(f"{SICK}attachments/{attachment.id}/remove/")

    assert response.status_code == status
    assert Path(attachment.file.path).exists() == Attachment.objects.exists() == (status != 302)


def test_the_audit_trail_says_who_attached_and_removed_but_not_the_name(attachment):
    attachments.remove(actor("admin"), "LV-c19d5a", attachment.id)

    entries = AuditEntry.objects.filter(action__startswith="attach").order_by("id")

    assert [(each.action, each.actor.username) for each in entries] == [
        ("attached", "hana"),
        ("attachment_removed", "admin"),
    ]
    assert "診斷證明" not in str([each.detail for each in entries])


@pytest.mark.parametrize(
    "end_it", [demo.reset, lambda: discarding.discard(actor("hana"), Leave.objects.get(id="LV-7f3a91"))]
)
def test_the_file_goes_with_its_leave(company, django_capture_on_commit_callbacks, end_it):
    stored = Path(attachments.attach(actor("hana"), "LV-7f3a91", note()).file.path)

    with django_capture_on_commit_callbacks(execute=True):
        end_it()

    assert not stored.exists()


def test_a_file_that_is_gone_from_the_disk_is_said_to_be(attachment, client_of):
    Path(attachment.file.path).unlink()

    assert "no longer on the server" in client_of("hana").get(f"{SICK}attachments/{attachment.id}/").text


def test_proof_sent_with_the_request_is_named_on_the_approvers_card(client_of):
    client_of("amy").post("/leaves/new/", {"leave_type": "sick", "start": "2026-12-08", "proof": note()})

    assert "1 file, on the leave&#x27;s page" in client_of("kevin").get("/approvals/").text


def test_refused_proof_files_no_leave(client_of):
    response = client_of("amy").post(
        "/leaves/new/", {"leave_type": "sick", "start": "2026-12-08", "proof": note(content=b"")}
    )

    assert list(response.context["form"].errors) == ["proof"]
    assert not Leave.objects.filter(employee="E0006").exists()


def test_a_waiting_card_is_pushed_again_when_proof_arrives(company, monkeypatch):
    leave, pushed = file("amy", "sick", "2026-12-08"), []
    monkeypatch.setattr("approvals.live.publish", lambda readers, topic, key: pushed.append((topic, set(readers))))

    attachments.attach(actor("amy"), leave.id, note())

    assert ("approval", {actor("amy").user.pk, actor("kevin").user.pk}) in pushed
