import gc

from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.data",
    "tests.support.browser",
    "tests.support.command",
    "tests.support.languages",
    "tests.support.server",
    "tests.support.site",
    "tests.support.tiers",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart():
    # As the `mob` command does.
    gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()
