import pytest

from tests.mcp_server.clients import OverAdk, OverHttp, OverRounds, OverSession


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
