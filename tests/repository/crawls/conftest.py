import pytest

from pageseg.crawler import failures
from repository.capturing import capture_make
from tests.support.crawled_site import EchoBrowser
from tests.support.loopback_site import inner_site, public_host, quick_server_fetcher, site

__all__ = ["inner_site", "public_host", "quick_server_fetcher", "site"]


@pytest.fixture(autouse=True)
def _quick_on_loopback(settings, monkeypatch, quick_server_fetcher, collection):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
    monkeypatch.setattr(failures, "FIRST_RETRY_SECONDS", 0)


@pytest.fixture
def echo(monkeypatch):
    stand_in = EchoBrowser()
    monkeypatch.setattr(capture_make.browser, "capture", stand_in.capture)
    return stand_in


@pytest.fixture
def small_site(site):
    """Its home page links to three more."""
    site.page("<h1>Home</h1><a href=/a>A</a> <a href=/b>B</a> <a href=/c>C</a>")
    for name in "abc":
        site.page(f"<p>All about {name}.</p><a href=/>Home</a>", f"/{name}")
    return site
