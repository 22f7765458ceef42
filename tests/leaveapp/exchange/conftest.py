import io

import pytest
from django.core.management import CommandError, call_command

from leaveapp.models import Company
from tests.leaveapp.pages.conftest import client_of, queries_for  # noqa: F401


@pytest.fixture
def real_company(company):
    """The demo's people and leaves, in a database that is not flagged as a demo."""
    Company.objects.update(is_demo=False)


@pytest.fixture
def command(tmp_path, db):
    """Runs a command on a file with this content. Returns whether it succeeded, and all that it printed."""

    def command(name, content, *options):
        path, printed = tmp_path / "file", io.StringIO()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            call_command(name, str(path), *options, stdout=printed, stderr=printed)
        except CommandError as error:
            return False, f"{printed.getvalue()}{error}"
        return True, printed.getvalue()

    return command
