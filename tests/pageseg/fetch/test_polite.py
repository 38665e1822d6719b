import time

import pytest

from pageseg.fetch import FetchError, pace
from pageseg.fetch.polite import Fetcher, OffLimitsError, SiteBusy, TooSoon
from pageseg.fetch.robots import LARGEST_ROBOTS, RobotsUnreadable

RULES = "User-agent: *\nDisallow: /private"


def test_robots_txt_is_read_once_and_holds_after_a_redirect(site, public_guard):
    site.add("/robots.txt", "User-agent: MoB\nDisallow: /private", "text/plain")
    fetcher = Fetcher(delay=0)
    assert fetcher.fetch(site.add("/list", "a,b", "text/csv"), public_guard).body == b"a,b"
    with pytest.raises(OffLimitsError, match=r"robots\.txt forbids"):
        fetcher.fetch(site.redirect("/door", "/private"), public_guard)
    assert site.requests == ["/robots.txt", "/list", "/door"]


def test_a_redirect_leaves_the_host_only_where_no_hosts_are_named(site, public_guard):
    elsewhere = site.url("/page", host="other.test")
    site.add("/page", "Hello")
    door = site.redirect("/", elsewhere)
    with pytest.raises(OffLimitsError, match=r"other\.test, which is not an allowed host"):
        Fetcher([door], delay=0).fetch(door, public_guard)
    site.requests.clear()
    assert Fetcher(delay=0).fetch(door, public_guard).url == elsewhere
    assert site.requests == ["/robots.txt", "/", "/robots.txt", "/page"]


def test_the_crawl_delay_parts_redirects_too(site, public_guard):
    site.add("/robots.txt", "User-agent: *\nCrawl-delay: 0.2", "text/plain")
    site.add("/page", "Hello")
    start = time.monotonic()
    Fetcher(delay=0).fetch(site.redirect("/", "/page"), public_guard)
    assert time.monotonic() - start >= 0.4


def test_an_error_status_and_an_answer_past_the_limit_are_refused(site, public_guard):
    with pytest.raises(FetchError, match="status 404"):
        Fetcher(delay=0).fetch(site.url("/absent"), public_guard)
    with pytest.raises(FetchError, match="over 4 bytes"):
        Fetcher(delay=0).fetch(site.add("/", "Hello"), public_guard, max_bytes=4)


def forbidden_by(site, guard):
    robots = Fetcher(delay=0).robots(site.url(), guard)
    return [path for path in ("/open", "/private") if not robots.allows(site.url(path))]


def test_a_robots_txt_on_another_host_rules_the_site(site, public_guard):
    site.add("/rules", RULES, "text/plain")
    site.redirect("/robots.txt", site.url("/rules", host="other.test"))
    assert forbidden_by(site, public_guard) == ["/private"]
    assert Fetcher([site.url()], delay=0).fetch(site.add("/open", "Hello"), public_guard).body == b"Hello"


def test_the_start_of_a_very_long_robots_txt_holds(site, public_guard):
    start = f"{RULES}\n#"
    site.add("/robots.txt", start.ljust(LARGEST_ROBOTS - len("\nDisallow: /"), "#") + "\nDisallow: /cut", "text/plain")
    assert forbidden_by(site, public_guard) == ["/private"]


@pytest.mark.parametrize(("status", "forbidden"), [(203, ["/private"]), (401, []), (404, [])])
def test_any_successful_robots_txt_holds_and_a_missing_one_allows_all(site, public_guard, status, forbidden):
    site.add("/robots.txt", RULES, "text/plain", status)
    assert forbidden_by(site, public_guard) == forbidden


def test_a_failing_robots_txt_forbids_the_site(site, public_guard):
    site.add("/robots.txt", "", status=500)
    with pytest.raises(RobotsUnreadable, match="status 500"):
        Fetcher(delay=0).fetch(site.add("/open", "Hello"), public_guard)
    assert site.requests == ["/robots.txt"]


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_site_is_asked_a_few_times_more(site, public_guard, monkeypatch, status):
    monkeypatch.setattr(pace, "FIRST_BACK_OFF", 0.001)
    with pytest.raises(SiteBusy):
        Fetcher(delay=0).fetch(site.add("/", "", status=status), public_guard)
    assert site.requests.count("/") == 4


def test_retry_after_holds_for_the_whole_site(site, public_guard):
    fetcher = Fetcher(delay=0, patience=1)
    with pytest.raises(SiteBusy):
        fetcher.fetch(site.add("/", "", status=429, headers={"Retry-After": "3600"}), public_guard)
    with pytest.raises(TooSoon) as refusal:
        fetcher.fetch(site.url("/other"), public_guard)
    assert 3000 < refusal.value.seconds <= 3600
    assert site.requests == ["/robots.txt", "/"]
