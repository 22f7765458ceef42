import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.cast import user


@pytest.fixture
def client_of(company):
    def client_of(username):
        client = Client()
        client.force_login(user(username))
        return client

    return client_of


@pytest.fixture
def queries_for():
    def queries_for(client, url):
        client.get(url)  # The first look at a balance may grant it.
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    return queries_for
