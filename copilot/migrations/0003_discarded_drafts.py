"""Takes the reasons of drafts that were already discarded out of what the chat stored. People's messages stay."""

from django.db import migrations
from django.db.models import Q


def forget_discarded(apps, schema_editor):
    discarded = apps.get_model("approvals", "Approval").objects.filter(outcome__discarded=True)
    for leave_id, user_id in discarded.values_list("subject", "requester"):
        theirs = apps.get_model("copilot", "Call").objects.filter(turn__conversation__user=user_id)
        calls = list(theirs.filter(Q(leave_id=leave_id) | Q(result__icontains=leave_id)).select_related("turn"))
        reasons = [each.arguments["reason"] for each in calls if each.leave_id == leave_id and each.arguments.get("reason")]
        if not reasons:
            continue
        for call in calls:
            call.arguments, call.result = _without(call.arguments, reasons), _without(call.result, reasons)
            call.save(update_fields=["arguments", "result"])
        for turn in {call.turn for call in calls}:
            turn.events, turn.plan = _without(turn.events, reasons), _without(turn.plan, reasons)
            for table in turn.tables:
                table["rows"] = [["" if cell in reasons else cell for cell in row] for row in table["rows"]]
            turn.save(update_fields=["events", "plan", "tables"])
            turn.model_calls.all().delete()


def _without(value, reasons):
    """Only by name, since a reason such as "sick" is also the code of a type."""
    if isinstance(value, dict):
        return {
            name: "" if name in ("reason", "text") and each in reasons else _without(each, reasons)
            for name, each in value.items()
        }
    return [_without(each, reasons) for each in value] if isinstance(value, list) else value


class Migration(migrations.Migration):
    dependencies = [("copilot", "0002_chat_retention"), ("approvals", "0002_private_cards")]

    operations = [migrations.RunPython(forget_discarded, migrations.RunPython.noop)]
