import pytest

from pageseg.crawler import failures
from pageseg.fetch import pace
from tests.support.loopback_site import inner_site, public_guard, site

__all__ = ["inner_site", "public_guard", "site"]


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(failures, "FIRST_RETRY_SECONDS", 0.001)
    monkeypatch.setattr(pace, "FIRST_BACK_OFF", 0.001)
