import time

import pytest

from pageseg.fetch import FetchError
from pageseg.fetch.polite import Fetcher, OffLimitsError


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
