"""Starting against a database that other processes share, and that may not be there yet."""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

# Any number that nothing else on this database uses.
MIGRATION_LOCK = 0x1EA7E


def require_reachable() -> None:
    if connection.vendor == "postgresql":
        _unpooled().close()


@contextmanager
def to_itself() -> Iterator[None]:
    """Processes that start together migrate one after the other."""
    if connection.vendor != "postgresql":
        with (settings.DATA_DIR / "migrating.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    with _unpooled() as own:
        own.execute("select pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield


def wait_until_migrated(say: Callable[[str], object]) -> None:
    said = ""
    while obstacle := _obstacle():
        if obstacle != said:
            say(said := obstacle)
        time.sleep(1)


def _obstacle() -> str:
    try:
        require_reachable()
        executor = MigrationExecutor(connection)
        is_behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
        return "Waiting for `up` to migrate the database." if is_behind else ""
    except (CommandError, OperationalError) as error:
        return f"Waiting for the database. {error}"
    finally:
        connection.close()


def _unpooled() -> psycopg.Connection[object]:
    """The pool would say only that it timed out, and not why."""
    try:
        return psycopg.Connection[object].connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.OperationalError as error:
        raise CommandError(f"Cannot reach PostgreSQL at DATABASE_URL: {error}") from error
