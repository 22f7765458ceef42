from django.db import migrations

from copilot.discarded_drafts import erase_reasons


def forget_discarded(apps, schema_editor):
    discarded = apps.get_model("approvals", "Approval").objects.filter(outcome__discarded=True)
    for subject, requester_id in discarded.values_list("subject", "requester"):
        erase_reasons(apps.get_model("copilot", "Call").objects.filter(turn__conversation__user=requester_id), subject)


class Migration(migrations.Migration):
    dependencies = [("copilot", "0002_chat_retention"), ("approvals", "0002_private_cards")]

    operations = [migrations.RunPython(forget_discarded, migrations.RunPython.noop)]
