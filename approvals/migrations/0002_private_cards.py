from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("approvals", "0001_initial")]

    operations = [
        migrations.AddField("approval", "is_private", models.BooleanField(default=False, editable=False)),
        migrations.AddField("auditentry", "is_private", models.BooleanField(default=False, editable=False)),
    ]
