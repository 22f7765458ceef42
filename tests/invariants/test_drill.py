import os
import subprocess
import sys

import pytest

from tests.server import ROOT


@pytest.mark.timeout(600)
def test_a_small_drill_passes_and_leaves_the_users_database_alone(tmp_path):
    command = [sys.executable, "manage.py", "drill", "--approvals", "8", "--kills", "1", "--seed", "3"]
    settings = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.server_settings", "LEAVE_DATA_DIR": str(tmp_path)}
    done = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Kills: 1." in done.stdout
    assert "Writes: 8 of 8" in done.stdout
    assert list(tmp_path.glob("*.sqlite3")) == []
