import gzip
from collections import Counter

import pytest

from pageseg.crawler.crawler import SiteDown
from pageseg.crawler.file_frontier import FileFrontier
from pageseg.crawler.leads import State
from pageseg.crawler.plan import Plan
from pageseg.database import Database
from pageseg.errors import InputError
from pageseg.snapshot import Snapshot
from tests.support.whole_crawl import crawl, html, serve


def sitemap(*urls, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def test_each_page_is_asked_for_once_under_any_spelling(site):
    spellings = ["/a", "a#top", "/a?utm_source=x", "./x/../a", "/old", "/b?x=1&y=2", "/b?y=2&x=1", "mailto:a@b.test"]
    site.add("/", html("Home", *spellings, "/c", "/index.html"))
    site.add("/index.html", html("Home", *spellings, "/c", "/index.html"))
    site.add("/a", html("A", "/", "/older"))
    site.add("/b", html("B"))
    site.add("/c", html("C"), status=203)
    site.redirect("/old", "/c")
    site.redirect("/older", "/a")
    crawled = crawl(site.url())
    assert crawled.pages == ["/", "/a", "/c", "/b?x=1&y=2"]
    assert set(Counter(site.requests).values()) == {1}
    assert crawled.skipped == {State.REPEATED: 1}
    assert [answer.status for step in crawled.steps for answer in step.answers].count(302) == 2


def test_a_page_that_repeats_its_address_is_still_one_page(site):
    def make(path, query):
        here = f"{path}?ref={query['ref']}" if query else path
        return path != "/robots.txt" and f'<meta property="og:url" content="{here}">' + html(path, "/a", "/a?ref=nav")

    serve(site, make)
    assert crawl(site.url()).pages == ["/", "/a"]


def test_pages_that_differ_only_in_their_film_are_two(site):
    films = ["/film?id=1", "/film?id=2"]
    serve(site, lambda path, q: path == "/film" and f'<video src="/abcdefg{q["id"]}.mp4"></video>' + html("", *films))
    assert crawl(site.url(films[0])).pages == films


def test_the_relative_links_of_a_repeated_page_are_followed(site):
    site.add("/", html("Home", "/docs", "/docs/"))
    for path in ("/docs", "/docs/", "/docs/intro"):
        site.add(path, html("Docs", "intro"))
    assert crawl(site.url()).pages == ["/", "/docs", "/docs/intro"]


def test_a_sitemap_is_read_once_though_a_page_links_to_it(site):
    site.add("/robots.txt", "Sitemap: /map.xml", "text/plain")
    start = site.add("/map.xml", sitemap(site.url("/alone")), "application/xml")
    site.add("/", html("Home", "/map.xml"))
    site.add("/alone", html("Alone"))
    assert (crawl(start).pages, site.requests.count("/map.xml")) == (["/alone"], 1)
    assert crawl(site.url()).pages == ["/", "/alone"]


def test_rules_for_a_version_of_mob_hold(site):
    site.add("/robots.txt", "User-agent: MoB/1.0\nDisallow: /\n\nUser-agent: *\nAllow: /", "text/plain")
    assert crawl(site.url()).skipped == {State.FORBIDDEN: 1}


def test_what_is_skipped_has_its_reason(site, inner_site):
    site.add("/robots.txt", "User-agent: *\nDisallow: /private", "text/plain")
    site.add("/", html("Home", "/private", "/paper", "/gone", "/broken", "/tag/x", "/door", "/shy", inner_site.url()))
    site.add("/paper", b"%PDF-", "application/pdf")
    site.add("/broken", "Sorry", status=500)
    site.add("/shy", '<meta name="ROBOTS" content="noindex, nofollow">' + html("Shy", "/unfollowed"))
    site.redirect("/door", inner_site.url("/in"))
    crawled = crawl(site.url(), exclude=("/TAG/",))
    assert {state: sorted(crawled.paths(state)) for state in crawled.skipped} == {
        State.FORBIDDEN: ["/private"],
        State.NOT_A_PAGE: ["/paper"],
        State.MISSING: ["/gone"],
        State.FAILED: ["/broken"],
        State.EXCLUDED: ["/tag/x"],
        State.OTHER_SITE: ["/", "/door"],
        State.NOFOLLOW: ["/unfollowed"],
    }
    assert (site.requests.count("/broken"), site.requests.count("/gone"), inner_site.requests) == (3, 1, [])


def test_the_limits_hold_and_a_higher_one_goes_on(site):
    serve(site, lambda path, _: path[1:].isalpha() and html(path, f"{path}a", f"{path}b"))
    assert crawl(site.url("/x"), max_depth=1).pages == ["/x", "/xa", "/xb"]
    assert crawl(site.url("/x"), max_depth=2, include=("/xa",)).pages == ["/x", "/xa", "/xaa", "/xab"]
    first = crawl(site.url("/x"), max_pages=2)
    assert (first.pages, first.skipped) == (["/x", "/xa"], {State.WAITING: 3})
    assert crawl(site.url("/x"), max_pages=4, frontier=first.frontier).pages == ["/xb", "/xaa"]


def test_the_sitemaps_of_robots_txt_bring_pages_that_nothing_links_to(site, inner_site):
    site.add("/robots.txt", f"Sitemap: {site.url('/index.xml')}\nSitemap: /lost.xml", "text/plain")
    site.add("/index.xml", sitemap(site.url("/1.gz"), site.url("/index.xml"), root="sitemapindex", entry="sitemap"))
    site.add(
        "/1.gz", gzip.compress(sitemap(site.url("/alone"), site.url(), inner_site.url()).encode()), "application/gzip"
    )
    site.add("/", html("Home"))
    site.add("/alone", html("Alone"))
    crawled = crawl(site.url())
    assert (crawled.pages, crawled.skipped) == (["/", "/alone"], {State.OTHER_SITE: 1, State.BAD_LISTING: 1})
    assert crawl(site.url(), max_depth=0).pages == ["/"]


def test_a_start_may_be_a_feed_or_lead_to_another_site(site, public_guard):
    site.add("/post", html("Post", "/next"))
    site.add("/next", html("Next"))
    elsewhere = site.url("/post", host="other.test")
    feed = site.add("/feed", f"<rss><channel><item><link>{elsewhere}</link></item></channel></rss>", "text/html")
    assert crawl(feed, guard=public_guard, max_depth=0).pages == ["/post"]
    assert crawl(site.redirect("/moved", elsewhere), guard=public_guard).pages == ["/post", "/next"]


def test_nothing_that_a_site_names_gets_past_the_guard(site, inner_site, public_guard):
    site.add("/robots.txt", f"Sitemap: {inner_site.url('/map')}", "text/plain")
    site.add("/", f'<img src="{inner_site.url("/a.png")}">')
    starts = (
        site.url(),
        site.add("/list", inner_site.url("/listed"), "text/plain"),
        site.redirect("/r", inner_site.url()),
    )
    crawled = crawl(*starts, guard=public_guard)
    assert crawled.skipped == {State.REFUSED: 2, State.BAD_LISTING: 1, State.LOST_FILE: 1}
    assert inner_site.requests == []


def test_a_pages_files_and_frames_come_once_even_at_the_limit(site):
    site.add("/", '<link rel=stylesheet href="/s.css"><iframe src="/frame"></iframe>' + html("Home", "/frame", "/last"))
    site.add("/frame", '<link rel=stylesheet href="/s.css">Frame')
    site.add("/last", '<img src="/b.png">' + html("Last", "/over"))
    site.add("/s.css", "body { background: url(a.png) }", "text/css")
    site.picture("/a.png", "red")
    site.picture("/b.png", "blue")
    crawled = crawl(site.url(), max_pages=3)
    assert site.requests == ["/robots.txt", "/", "/s.css", "/a.png", "/frame", "/last", "/b.png"]
    assert crawled.paths(State.FILE) == ["/s.css", "/a.png", "/b.png"]


def test_rendered_pages_give_their_own_links_and_routes(site):
    def render(answer, _guard):
        return Snapshot(1, 1, html=html(answer.url, "/#/about", "/built"))

    site.add("/", "<script></script>")
    site.add("/built", "<script></script>")
    assert crawl(site.url(), render=render).pages == ["/", "/#/about", "/built"]


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_page_is_asked_again_after_the_others(site, status):
    answers = {"/": [html("Home", "/busy", "/calm")], "/busy": [status, status, html("Busy")], "/calm": [html("Calm")]}
    serve(site, lambda path, _: answers[path].pop(0) if path in answers else None)
    crawled = crawl(site.url())
    assert (crawled.pages, crawled.skipped) == (["/", "/calm", "/busy"], {})


def test_a_site_that_goes_down_stops_the_crawl_with_nothing_given_up(site):
    names, status = [f"/{letter}" for letter in "abcdefghijklmnop"], [502]
    site.add("/robots.txt", "", "text/plain")
    serve(site, lambda path, _: html("Home", *names) if path == "/" else status[0] or html(path))
    frontier = FileFrontier(Database())
    with pytest.raises(SiteDown, match="10 times in a row"):
        crawl(site.url(), frontier=frontier)
    status[0] = None
    assert sorted(crawl(site.url(), frontier=frontier).pages) == names


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("/blog/", True),
        ("*/blog/*", True),
        ("blog*2$", True),
        ("blog$", False),
        ("CAFÉ", True),
        ("?p=", True),
        ("2*blog", False),
    ],
)
def test_a_pattern_matches_anywhere(pattern, matches):
    assert Plan(("a.test",), exclude=(pattern,)).excludes("https://a.test/blog/caf%C3%A9?p=2") == matches


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"starts": ()}, "no address"),
        ({"starts": ("ftp://a.test",)}, "not a web address"),
        ({"max_pages": 0}, "at least one page"),
        ({"include": (" ",)}, "patterns"),
        ({"exclude": (r"\.pdf$",)}, "regular expression"),
    ],
)
def test_a_bad_plan_is_refused(plan, cause):
    with pytest.raises(InputError, match=cause):
        Plan(**{"starts": ("a.test",), **plan})
