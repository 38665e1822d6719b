import contextlib
import uuid

import pytest
from selenium.common.exceptions import WebDriverException

from tests.support.extension.chromium import Chromium
from tests.support.extension.firefox import Firefox
from tests.support.loopback_site import inner_site, site  # noqa: F401


def pytest_generate_tests(metafunc):
    """A module names its `BROWSERS`, each with its device scale. `make test` runs only the first."""
    if "running" in metafunc.fixturenames:
        first, *others = getattr(metafunc.module, "BROWSERS", ["chromium-1"])
        choices = [first, *(pytest.param(name, marks=pytest.mark.services) for name in others)]
        metafunc.parametrize("running", choices, indirect=True, scope="module")


@pytest.fixture(scope="session")
def accounts(server):
    """An iterator of API clients with a `name`, made a few at a time because each batch starts Django."""

    def fresh():
        while True:
            names = [f"user{uuid.uuid4().hex[:8]}" for _ in range(3)]
            for name, api in zip(names, server.add_users(*names), strict=True):
                api.name = name
                yield api

    return fresh()


@pytest.fixture(scope="session")
def admin_api(server):
    return server.add_users(f"admin{uuid.uuid4().hex[:8]}", role="admin")[0]


@pytest.fixture(scope="module")
def launch(playwright, tmp_path_factory):
    @contextlib.contextmanager
    def launched(name, server, folder=None, **window):
        kind, scale = name.split("-")
        arguments = (server, folder or tmp_path_factory.mktemp(kind))
        window["scale"] = float(scale)
        person = Firefox(*arguments, **window) if kind == "firefox" else Chromium(playwright, *arguments, **window)
        try:
            yield person
        finally:
            person.quit()

    return launched


@pytest.fixture(scope="module")
def running(request, launch, server, accounts):
    # Firefox may drop its driver right after it has started, so it gets a second start.
    for is_last_start in (False, True):
        with launch(request.param, server) as person:
            person.api = next(accounts)
            try:
                person.log_in(person.api.name)
            except WebDriverException as error:
                if is_last_start or "marionette" not in str(error):
                    raise
                continue
            yield person
            return


@pytest.fixture
def person(running):
    """Logged in, in a browser that the module shares. `api` is their client."""
    yield running
    errors, running.errors[:] = running.errors[:], []
    assert errors == []
