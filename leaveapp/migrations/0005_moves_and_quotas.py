import django.core.validators
from django.db import migrations, models


def size_bereavement(apps, schema_editor):
    """Where Taiwan's preset rule stands unchanged, or every request would open all 8 days."""
    preset = apps.get_model("leaveapp", "LeaveRule").objects.using(schema_editor.connection.alias)
    preset.filter(leave_type="bereavement", accrual="quota", days=8, note_en__startswith="8, 6 or 3 days").update(
        smaller_quotas="3, 6", quota_lasts_days=100
    )


class Migration(migrations.Migration):
    dependencies = [
        ("leaveapp", "0004_sign_in"),
    ]

    operations = [
        migrations.AddField(
            model_name="leaverule",
            name="quota_lasts_days",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="From the first day of the request that opens it. Empty means a year.",
                null=True,
                validators=[django.core.validators.MaxValueValidator(3660)],
                verbose_name="days for which a quota lasts",
            ),
        ),
        migrations.AddField(
            model_name="leaverule",
            name="smaller_quotas",
            field=models.CharField(
                blank=True,
                help_text="Where the size depends on the event, such as 3, 6.",
                max_length=50,
                validators=[
                    django.core.validators.RegexValidator(
                        "^[0-9]{1,3}(\\.[0-9]{1,2})?( *, *[0-9]{1,3}(\\.[0-9]{1,2})?)*\\Z"
                    )
                ],
                verbose_name="smaller quotas (days)",
            ),
        ),
        migrations.AlterField(
            model_name="leaveevent",
            name="kind",
            field=models.CharField(
                choices=[
                    ("created", "Created"),
                    ("edited", "Edited"),
                    ("moved", "Status changed"),
                    ("shortened", "Shortened"),
                    ("rescheduled", "Rescheduled"),
                    ("recounted", "Recounted"),
                    ("converted", "Converted"),
                    ("handed_over", "Handover arranged"),
                    ("announced", "Team told"),
                ],
                max_length=12,
                verbose_name="event",
            ),
        ),
        migrations.RunPython(size_bereavement, migrations.RunPython.noop),
    ]
