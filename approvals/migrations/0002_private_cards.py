from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("approvals", "0001_initial")]

    operations = [
        migrations.AddField("approval", "is_private", models.BooleanField(default=False, editable=False)),
        migrations.AddField("approval", "language", models.CharField(blank=True, editable=False, max_length=10)),
        migrations.AddField("approval", "inferred", models.JSONField(default=list, editable=False)),
        migrations.AddField("approval", "corrections", models.PositiveIntegerField(default=0, editable=False)),
        migrations.AddField("auditentry", "is_private", models.BooleanField(default=False, editable=False)),
    ]
