import sqlite3
from contextlib import closing

import pytest

from tests.mcp_server.clients import OverAdk, OverHttp, OverRounds, OverSession


def _database(server):
    return closing(sqlite3.connect(server.data_dir / "leave.sqlite3", timeout=30))


@pytest.fixture(scope="package")
def fresh_demo(running_server):
    running_server.reset()
    with _database(running_server) as database, closing(sqlite3.connect(":memory:")) as copy:
        database.backup(copy)
        yield copy


@pytest.fixture
def server(running_server, fresh_demo):
    """Copying the rows back is far quicker than a reset, and also drops the tokens and apps of earlier tests."""
    with _database(running_server) as database:
        fresh_demo.backup(database)
    return running_server


def _people(server, kind):
    return lambda username, **reach: kind(server, server.token(username, **reach))


@pytest.fixture
def person(server):
    return _people(server, OverHttp)


@pytest.fixture(params=[OverSession, OverRounds], ids=["2025-11-25", "2026-07-28"])
def sdk_person(server, request):
    return _people(server, request.param)


@pytest.fixture(params=[OverSession, OverRounds, OverAdk], ids=["2025-11-25", "2026-07-28", "adk"])
def any_person(server, request):
    return _people(server, request.param)
