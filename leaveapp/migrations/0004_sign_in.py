import re
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.utils.http import urlsafe_base64_encode

LINK = re.compile(r"^\S+/accounts/(reset|invitation)/([\w-]+)/\w+-\w+/$", re.MULTILINE)


def overwrite_freed_pages(apps: Any, schema_editor: Any) -> None:
    """SQLite copies a table to add a column, and the old copy, links and all, would stay in the file."""
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("PRAGMA secure_delete = ON")


def erase_links(apps: Any, schema_editor: Any) -> None:
    """Spent or live, no link stays. Mail that is still to go gets a new one as it is sent."""
    mails, users = apps.get_model("leaveapp", "Mail").objects, apps.get_model("auth", "User").objects
    for mail in mails.filter(body__contains="/accounts/"):
        if found := LINK.search(mail.body):
            mail.body, mail.link = LINK.sub("[link]", mail.body), found[1]
            mail.reader = next((user for user in users.filter(email=mail.to) if _is_for(user, found[2])), None)
            is_spent = mail.reader is None or (mail.reader.last_login or mail.created_at) > mail.created_at
            if mail.sent_at is None and is_spent:
                mail.dropped_at = django.utils.timezone.now()
            mail.save()
    for user in users.filter(is_staff=True).exclude(email=""):
        if users.filter(email=user.email).count() == 1:
            mails.filter(to=user.email, link="").update(reader=user)


def _is_for(user: Any, encoded_id: str) -> bool:
    return urlsafe_base64_encode(str(user.pk).encode()) == encoded_id


class Migration(migrations.Migration):
    dependencies = [
        ("leaveapp", "0003_private_drafts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(overwrite_freed_pages, migrations.RunPython.noop),
        migrations.CreateModel(
            name="SignOn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("issuer", models.TextField(verbose_name="provider")),
                ("subject", models.TextField(verbose_name="id at the provider")),
                (
                    "confirmed_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="last confirmed"),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="last asked")),
                ("refresh_token", models.TextField(blank=True, editable=False)),
            ],
            options={
                "verbose_name": "company account",
                "verbose_name_plural": "company accounts",
            },
        ),
        migrations.CreateModel(
            name="WrongPassword",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("account", models.CharField(db_index=True, max_length=150, verbose_name="account")),
                ("address", models.CharField(blank=True, max_length=50, verbose_name="network address")),
                ("browser", models.CharField(blank=True, max_length=16, verbose_name="known browser")),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name="time")),
            ],
            options={
                "verbose_name": "wrong password",
                "verbose_name_plural": "wrong passwords",
                "ordering": ["-at"],
            },
        ),
        migrations.RemoveIndex(
            model_name="mail",
            name="unsent_mail",
        ),
        migrations.AddField(
            model_name="mail",
            name="dropped_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="dropped as stale"),
        ),
        migrations.AddField(
            model_name="mail",
            name="link",
            field=models.CharField(
                blank=True, choices=[("invitation", "Invitation"), ("reset", "Reset")], editable=False, max_length=10
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="reader",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="mail",
            index=models.Index(
                condition=models.Q(("dropped_at", None), ("sent_at", None)), fields=["try_after"], name="unsent_mail"
            ),
        ),
        migrations.AddField(
            model_name="signon",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_on",
                to=settings.AUTH_USER_MODEL,
                verbose_name="account",
            ),
        ),
        migrations.RunPython(erase_links, migrations.RunPython.noop),
    ]
