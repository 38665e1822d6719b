"""Sites that are down, and pages that are gone or forbidden."""

import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from pageseg.fetch import pace
from repository.capturing.guard import server_guard
from repository.capturing.server_visit import server_fetcher
from repository.models import Capture
from tests.support.watched_site import STORY, run_due, run_round, told
from watches.expiry import forget_the_old
from watches.models import Outage, SitePause, WatchedPage
from watches.watch_lifecycle import end_watch, watch_collection

PATHS = ("/a", "/b", "/c", "/d")


@pytest.fixture
def watch(web):
    for path in PATHS:
        web.add(path)
    return watch_collection(web.owner, web.collection)[0]


def test_a_site_that_is_down_is_told_once_and_so_is_its_return(web, watch):
    run_round()
    for path in PATHS:
        web.show(["Sorry"], path, status=500)
    assert (run_round(), told()) == (["retry"] * 4, [])
    # One page asks for all.
    assert run_round() + run_round() == ["down", "down"]
    for path in PATHS:
        web.show(STORY, path)
    assert run_round() == ["same"] * 4
    assert (told(), Capture.objects.count(), Outage.objects.count()) == (["down", "back"], 4, 0)


@pytest.mark.parametrize("cause", ["closed", "robots", 503, 429])
def test_each_way_of_being_down(web, cause, monkeypatch):
    monkeypatch.setattr(pace, "FIRST_BACK_OFF", 0.001)
    watch = web.watch()
    if cause == "closed":
        web.site.close()
    else:
        web.show(["Sorry"], *(["/robots.txt"] if cause == "robots" else []), status=500 if cause == "robots" else cause)
    assert (run_round() + run_round() + run_round(), told()) == (["retry", "down", "down"], ["down"])
    assert watch.pages.get().due_at < timezone.now() + timedelta(minutes=6)
    end_watch(watch)
    forget_the_old()
    assert not Outage.objects.exists()


def test_a_short_failure_is_no_news(web):
    web.watch()
    web.show(["Sorry"], status=502)
    assert run_due() == ["retry"]
    web.show(STORY)
    assert (run_round(), told()) == (["same"], [])


def test_one_broken_page_is_not_its_site(web, watch):
    web.show(["Sorry"], "/a", status=500)
    broken = WatchedPage.objects.filter(page__url=web.site.url("/a"))
    broken.update(due_at=timezone.now())
    assert run_due() == ["retry", "same"]
    broken.update(due_at=timezone.now())
    assert run_due() == ["failed"]
    assert (sorted(run_round()), told()) == (["failed", "same", "same", "same"], ["failed"])


def test_a_long_retry_after_is_heeded_and_told(web, watch):
    for path in PATHS:
        web.show(["Back soon"], path, status=503, headers={"Retry-After": "7200"})
    assert (run_round(), told()) == (["down"], ["down"])
    assert SitePause.objects.get().until > timezone.now() + timedelta(minutes=100)
    asked = len(web.site.requests)
    assert (run_round(), len(web.site.requests)) == ([], asked)


def test_a_crawl_delay_puts_the_site_off_and_holds_up_no_worker(web, watch):
    web.site.add("/robots.txt", "User-agent: *\nCrawl-delay: 600", "text/plain")
    assert (run_round(), web.site.requests) == ([], ["/robots.txt"])
    assert not WatchedPage.objects.exclude(attempts=0, claimed_at=None).exists()


@pytest.mark.parametrize("status", [200, 404])
def test_a_crawl_delay_binds_the_other_workers_too(web, monkeypatch, status):
    web.watch()
    web.show(STORY, status=status)
    web.site.add("/robots.txt", "User-agent: *\nCrawl-delay: 600", "text/plain")
    server_fetcher().robots(web.site.url(), server_guard())
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 600))
    assert len(run_due()) == 1
    assert SitePause.objects.get().until > timezone.now() + timedelta(minutes=5)


@pytest.mark.parametrize(("status", "outcome"), [(404, "gone"), (410, "gone"), (403, "forbidden"), (400, "failed")])
def test_a_pages_trouble_is_told_once_and_so_is_its_end(web, status, outcome):
    web.watch()
    web.show(["Sorry"], status=status)
    assert run_round() + run_round() + run_round() == ["retry", outcome, outcome]
    web.show(STORY)
    assert (run_round(), told()) == (["same"], [outcome, "restored"])


@pytest.mark.parametrize("rule", ["Disallow: /", "Crawl-delay: 86400"])
def test_what_robots_txt_forbids_is_not_fetched(web, rule):
    web.watch()
    web.site.add("/robots.txt", f"User-agent: *\n{rule}", "text/plain")
    assert (run_round() + run_round(), told()) == (["forbidden"] * 2, ["forbidden"])
    assert web.site.requests == ["/robots.txt"]


def test_checks_go_through_the_guard(web, settings):
    web.watch()
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = False
    assert (run_round(), told(), web.site.connections) == (["refused"], ["refused"], 0)
