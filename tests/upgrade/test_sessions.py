from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.contrib.auth import BACKEND_SESSION_KEY
from django.db import connection

from tests.cast import user


def test_someone_signed_in_before_the_upgrade_stays_signed_in(client, company):
    client.force_login(user("amy"))
    session = client.session
    session[BACKEND_SESSION_KEY] = "leaveapp.onboarding.signing_in.AnyCaseBackend"
    session.save()
    assert client.get("/leaves/").status_code == 302

    migration = import_module("leaveapp.migrations.0006_session_backends")
    migration.rename_backends(apps, SimpleNamespace(connection=connection))

    assert client.get("/leaves/").status_code == 200
