"""The marks that decide in which stage of .ci/run a test runs, where they follow from the test itself."""

import pytest


def _is_marked(item, *names):
    return any(item.get_closest_marker(name) for name in names)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    begun = set()
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or _is_marked(item, "django_db"):
            item.add_marker("database")
        if "shared_data" in item.fixturenames:
            item.add_marker("slow")
        if _is_marked(item, "sweep") and not _is_marked(item, "slow", "services"):
            if item.function in begun:
                item.add_marker("slow")
            begun.add(item.function)
