"""A session names the class that signed it in, and those classes have moved. Nobody is signed out."""

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations

OLD, NEW = "leaveapp.onboarding.signing_in.", "leaveapp.accounts.auth_backends."


def rename_backends(apps, schema_editor):
    store = SessionStore()
    for session in list(apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias)):
        data = store.decode(session.session_data)
        if data.get(BACKEND_SESSION_KEY, "").startswith(OLD):
            data[BACKEND_SESSION_KEY] = data[BACKEND_SESSION_KEY].replace(OLD, NEW)
            session.session_data = store.encode(data)
            session.save(update_fields=["session_data"])


class Migration(migrations.Migration):
    dependencies = [("leaveapp", "0005_moves_and_quotas"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backends, migrations.RunPython.noop)]
