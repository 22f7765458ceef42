from datetime import timedelta

from django.db import migrations, models
from django.utils import timezone


def spare_stored_chats(apps, schema_editor):
    """They were stored with no time limit, so people get a month's notice of it."""
    apps.get_model("copilot", "Conversation").objects.update(spared_until=timezone.now() + timedelta(days=30))


class Migration(migrations.Migration):
    dependencies = [("copilot", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="conversation",
            name="spared_until",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.RunPython(spare_stored_chats, migrations.RunPython.noop),
    ]
