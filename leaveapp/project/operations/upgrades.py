"""The backup that is written before an upgrade. It is not kept for long, as it holds what people have since deleted."""

import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from leaveapp.project.operations import backups

KEPT = timedelta(days=30)


def back_up() -> Path:
    _folder().mkdir(mode=0o700, exist_ok=True)
    # After an upgrade that stopped halfway, the next try has another name, and the first backup stays.
    path = _folder() / f"after-{len(MigrationRecorder(connection).applied_migrations())}-migrations.zip"
    return backups.incomplete(path) if backups.write(path).missing_files else path


def remove_old_backups() -> None:
    for path in _folder().glob("after-*-migrations*.zip"):
        if path.stat().st_mtime < time.time() - KEPT.total_seconds():
            path.unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "upgrades"
