"""Takes the words of drafts out of the audit trail and the outbox, and off the cards of discarded drafts.

Rows that hold only what was then submitted stay as they are.
"""

from itertools import groupby

from django.db import migrations

WORDS = ("leave_type", "start", "end", "reason")
WORDLESS = ("step", "answer", "status", "why", "to", "employee_id")


def hide_drafts(apps, schema_editor):
    Approval, Step, AuditEntry = (apps.get_model("approvals", name) for name in ("Approval", "Step", "AuditEntry"))
    Leave, Mail = (apps.get_model("leaveapp", name) for name in ("Leave", "Mail"))

    Approval.objects.filter(arguments__status="draft").update(is_private=True)
    private = Approval.objects.filter(is_private=True)
    unsubmitted = private.exclude(action="submit_leave", status="accepted")
    writes = AuditEntry.objects.filter(event="wrote", subject__startswith="LV-").order_by("subject", "id")
    entries = [
        *AuditEntry.objects.filter(approval_id__in=unsubmitted.values("id")),
        *(each for _id, rows in groupby(writes.iterator(), lambda row: row.subject) for each in _unsubmitted(rows)),
    ]
    for entry in entries:
        entry.is_private, entry.detail = True, {name: entry.detail[name] for name in WORDLESS if name in entry.detail}
    AuditEntry.objects.bulk_update(entries, ["is_private", "detail"], batch_size=200)

    discarded = private.exclude(subject__in=Leave.objects.values("id"))
    Step.objects.filter(approval__in=discarded).update(payload={})
    discarded.update(arguments={}, call={}, fingerprint="")

    # Only a withdrawal, or a last day of work, sent mail about a draft.
    for card_id in unsubmitted.filter(action="withdraw_leave").values_list("id", flat=True):
        Mail.objects.filter(body__contains=card_id).delete()
    never_submitted = Leave.objects.filter(status__in=["draft", "withdrawn"]).exclude(history__status="submitted")
    for leave_id in never_submitted.filter(employee__left_on__isnull=False).values_list("id", flat=True):
        Mail.objects.filter(subject__contains=leave_id).delete()


def _unsubmitted(rows):
    """Of one leave's writes, oldest first, those made to a draft whose words nobody was asked to read."""
    drafted, is_private = [], True
    for row in rows:
        status = row.detail.get("status")
        if status == "submitted":
            yield from (
                each
                for each in drafted
                if any(each.detail.get(key, row.detail[key]) != row.detail[key] for key in WORDS)
            )
            drafted, is_private = [], False
        elif is_private:
            drafted.append(row)
        elif status == "draft":
            # Sent back. This row still holds what was submitted.
            is_private = True
    yield from drafted


class Migration(migrations.Migration):
    dependencies = [("leaveapp", "0002_confirmed_balances"), ("approvals", "0002_private_cards")]

    operations = [migrations.RunPython(hide_drafts, migrations.RunPython.noop)]
