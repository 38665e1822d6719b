import socket

import pytest
from django.db import transaction

from tests.support import full_site
from tests.support.site import api_as, pages_as


@pytest.fixture(autouse=True)
def _search_index_of_its_own(settings, tmp_path):
    settings.MOB_DATA = tmp_path


@pytest.fixture
def site(db):
    return full_site.build()


@pytest.fixture
def no_name_resolves(monkeypatch):
    """With that, and no worker in this process, no made-up address is fetched."""

    def resolve_nothing(*_, **__):
        raise socket.gaierror("no name resolves in this test")

    monkeypatch.setattr(socket, "getaddrinfo", resolve_nothing)


class Visitor:
    """Calls routes as one person, and undoes whatever a call changes."""

    def __init__(self, user, values):
        self.values, self.api, self.pages = values, api_as(user), pages_as(user)

    def call(self, route, method="get", query=None):
        client = self.api if route.api_class else self.pages
        with transaction.atomic():
            answer = getattr(client, method)(route.address(self.values), query)
            answer.body = b"".join(answer.streaming_content) if answer.streaming else answer.content
            transaction.set_rollback(True)
        return answer


@pytest.fixture
def visit_as():
    return Visitor
