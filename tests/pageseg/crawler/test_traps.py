import calendar
import itertools
import random
import string
import uuid
from datetime import date, timedelta
from urllib.parse import quote, urlencode

import pytest

from pageseg.crawler import facets, traps
from pageseg.crawler.leads import State
from tests.support.whole_crawl import crawl, html, serve


def prose(seed, words=30):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices(string.ascii_lowercase, k=6)) for _ in range(words))


CALENDARS = {
    "query": (lambda y, m: f"/calendar?year={y}&month={m}", lambda path, q: (q["year"], q["month"])),
    "path": (lambda y, m: f"/events/{y}/{m:02}/", lambda path, q: path.split("/")[2:4]),
    "dash": (lambda y, m: f"/on?at={y}-{m:02}", lambda path, q: q["at"].split("-")),
    "compact": (lambda y, m: f"/cal?ym={y}{m:02}", lambda path, q: (q["ym"][:4], q["ym"][4:])),
    "names": (
        lambda y, m: f"/diary/{y}/{calendar.month_name[m].lower()}",
        lambda path, q: (path.split("/")[2], list(calendar.month_name).index(path.split("/")[3].title())),
    ),
}


@pytest.mark.parametrize("spelling", CALENDARS)
def test_a_calendar_is_left_two_years_after_its_last_event(site, spelling):
    write, read = CALENDARS[spelling]
    events = {(2026, 9): "/fair", (2027, 6): "/concert", (2025, 7): "/market"}

    def make(path, query):
        if path in events.values():
            return html(prose(path))
        if path == "/robots.txt":
            return None
        year, month = map(int, read(path, query))
        around = [divmod(year * 12 + month - 1 + step, 12) for step in (-1, 1)]
        links = [write(y, m + 1) for y, m in around] + [events.get((year, month), "#")]
        days = " ".join(map(str, range(1, calendar.monthrange(year, month)[1] + 1)))
        return html(f"{calendar.month_name[month]} {year} {days}", *links)

    serve(site, make)
    crawled = crawl(site.url(write(2026, 3)))
    assert set(events.values()) <= set(crawled.pages)
    assert len(crawled.pages) == 3 + 24 + 2 * 24
    assert crawled.skipped == {State.TRAP: 2}


def test_a_calendar_of_years_months_and_days_is_left(site, monkeypatch):
    monkeypatch.setattr(traps, "_MOST_HOLLOW_MONTHS", 6)
    monkeypatch.setattr(traps, "_MOST_HOLLOW_DAYS", 12)

    def make(path, _query):
        if path == "/robots.txt":
            return None
        numbers = list(map(int, path.split("/")[2:]))
        day = date(*(*numbers, 1, 1)[:3])
        if len(numbers) == 3:
            steps = [day + timedelta(step) for step in (-1, 1)]
            links = [f"/calendar/{d.year}/{d.month}/{d.day}" for d in steps] + [f"/calendar/{day.year}/{day.month}"]
            return html(f"{day:%A %d %B %Y}: nothing planned", *links)
        if len(numbers) == 2:
            months = [f"/calendar/{d.year}/{d.month}" for d in (day - timedelta(1), day + timedelta(31))]
            return html(f"{day:%B %Y}", *months, f"/calendar/{day.year}", *(f"{path}/{n}" for n in (1, 2)))
        years = [f"/calendar/{day.year + step}" for step in (-1, 1)]
        return html(day.year, *years, *(f"{path}/{n}" for n in range(1, 13)))

    serve(site, make)
    assert len(crawl(site.url("/calendar/2026/3")).pages) < 300


def test_a_calendar_with_no_future_is_left_too(site):
    def make(path, _query):
        if not path.startswith("/archive/") or (day := date.fromisoformat(path[9:])).year > 2026:
            return None
        return html(f"Nothing on {day}", f"/archive/{day - timedelta(1)}")

    serve(site, make)
    assert len(crawl(site.url("/archive/2026-03-01")).pages) == 102


def paged(text_of, links_of=lambda _number: (), last=None, step=1):
    def make(path, query):
        if path.startswith("/post/"):
            return html(path)
        number = int(query.get("page", 1))
        if path != "/list" or (last and number > last):
            return None
        return html(text_of(number), *links_of(number), f"/list?page={number + step}")

    return make


@pytest.mark.parametrize(
    "make",
    [
        paged(lambda n: f"Page {n}"),
        paged(lambda n: f"Page {n}", step=-1),
        paged(lambda n: f"Rows from {n}", step=20),
        paged(prose),
        paged(lambda n: f"Item {n}", lambda n: [f"/post/{n}"]),
        paged(lambda n: f"Page {n}", lambda n: [f"/post/login?next=/list?page={n}", f"/list?page={n + 2}"]),
    ],
    ids=["empty", "backwards", "offsets", "random words", "made-up items", "links to itself"],
)
def test_paging_with_no_end_is_left(site, make):
    serve(site, make)
    crawled = crawl(site.url("/list?page=1"))
    assert 10 < len(crawled.pages) < 60
    assert crawled.skipped[State.TRAP]


@pytest.mark.parametrize(
    ("make", "posts"),
    [
        (paged(lambda n: f"Page {n}", last=60), 0),
        (paged(lambda n: prose(n, 4) if n <= 60 else "No more posts"), 0),
        (paged(lambda n: f"Post {n} on bees" if n <= 60 else "No more posts"), 0),
        (paged(lambda n: f"Page {n} " + " ".join(map(str, range(n, n + 20 * (n <= 60))))), 0),
        (paged(lambda n: f"Page {n}", lambda n: [f"/post/{n}"] * (n <= 60)), 60),
        (paged(lambda n: f"Post {min(n, 60)}", lambda n: [f"/post/{min(n, 60)}"]), 60),
    ],
    ids=["ends", "text only", "same words", "figures only", "links only", "repeats its last page"],
)
def test_a_long_series_is_taken_to_its_last_real_page(site, make, posts):
    serve(site, make)
    pages = crawl(site.url("/list?page=1")).pages
    assert {f"/list?page={n}" for n in range(1, 61)} | {f"/post/{n + 1}" for n in range(posts)} <= set(pages)
    assert len(pages) <= 64 + posts


@pytest.mark.parametrize(("link", "last"), [("/post/{}", 41), ("#", 20)])
def test_a_series_that_brings_pages_is_followed_past_the_cap(site, monkeypatch, link, last):
    monkeypatch.setattr(traps, "MOST_ENDLESS_STEPS", 19)
    serve(site, paged(lambda n: prose(n) if n <= 40 else "None", lambda n: [link.format(n)] * (n <= 40)))
    assert sum(page.startswith("/list") for page in crawl(site.url("/list?page=1")).pages) == last


def test_an_archive_by_day_is_followed_over_a_gap_and_past_the_cap(site, monkeypatch):
    monkeypatch.setattr(traps, "MOST_ENDLESS_STEPS", 5)

    def make(path, _query):
        if path == "/robots.txt":
            return None
        day = date.fromisoformat(path[9:])
        return html(prose(path) if day.year == 2020 and day.day == 1 == day.month else "None", day - timedelta(1))

    serve(site, make)
    assert "/archive/2020-01-01" in crawl(site.url("/archive/2020-03-01")).pages


def filtered(make_page, names="abcdefg"):
    def make(path, query):
        if path != "/list":
            return path.startswith("/item/") and html(path)
        chosen = query.keys() - {"page"}
        text, links = make_page(chosen, int(query.get("page", 1)))
        toggled = (urlencode(dict.fromkeys(sorted(chosen ^ {name}), "on")) for name in names)
        return html(text, *links, *(f"/list?{each}" for each in toggled))

    return make


def test_filters_are_left_once_their_combinations_bring_nothing(site, monkeypatch):
    monkeypatch.setattr(facets, "MOST_BARREN", 5)

    def shop(chosen, page):
        if chosen != {"a", "b", "c"}:
            return f"Shoes {sorted(chosen)}", ["/item/any"]
        return f"Shoes {sorted(chosen)}", [f"/item/{page}", *[f"/list?a=on&b=on&c=on&page={page + 1}"] * (page < 3)]

    serve(site, filtered(shop))
    crawled = crawl(site.url("/list"))
    assert "/item/3" in crawled.pages
    assert len(crawled.pages) < 50
    assert crawled.skipped.keys() == {State.TRAP}


def test_a_table_has_a_page_for_each_combination(site, monkeypatch):
    monkeypatch.setattr(facets, "MOST_BARREN", 5)
    serve(
        site, filtered(lambda chosen, _page: (f"Rate: {random.Random(str(sorted(chosen))).random():.5f}", []), "abcdef")
    )
    assert len(crawl(site.url("/list")).pages) == 2**6


def test_numbers_that_look_like_years_are_no_calendar(site):
    serve(site, lambda path, _: path[3:].isdigit() and int(path[3:]) < 2100 and html(path, int(path[3:]) + 1))
    assert len(crawl(site.url("/p/2000")).pages) == 100


def fresh_ids():
    chance = random.Random(1)
    return (uuid.UUID(int=chance.getrandbits(128)).hex for _ in itertools.count())


@pytest.mark.parametrize(
    "link",
    ["{path}?PHPSESSID={id}", "{path};jsessionid={id}", "{path}?sid={id}", "{path}?visit={id}", "/s/{id}{path}"],
)
@pytest.mark.parametrize("shown", ["", "{id}"], ids=["hidden", "shown"])
def test_a_new_session_id_in_each_answer_makes_no_new_pages(site, link, shown):
    ids, names = fresh_ids(), ["/a", "/b", "/c", "/d"]

    def make(path, _query):
        name, session = "/" + path.split(";")[0].rpartition("/")[2], next(ids)
        links = [link.format(path=each, id=session) for each in names]
        return html(f"Page {name} {shown.format(id=session)}", *links) if name in ("/", *names) else None

    asked = serve(site, make)
    assert len(crawl(site.url()).pages) == 5
    assert len(asked) == 6


def test_a_new_id_in_each_link_makes_no_new_pages(site):
    ids = fresh_ids()
    serve(site, lambda path, _: path != "/robots.txt" and html(path, *(f"/{name}?t={next(ids)}" for name in "abc")))
    assert [page[:2] for page in crawl(site.url()).pages] == ["/", "/a", "/b", "/c"]


def test_ids_that_name_pages_are_kept(site):
    ids = list(itertools.islice(fresh_ids(), 4))
    pages = [f"/doc?id={each}" for each in ids] + [f"/story?sid={n}" for n in range(3)] + [f"/{each}/" for each in ids]
    serve(site, lambda path, query: path != "/robots.txt" and html(f"{path} {query}", *pages))
    assert crawl(site.url()).pages == ["/", *pages]


def test_fields_that_are_named_like_sessions_may_name_pages(site):
    ids = list(itertools.islice(fresh_ids(), 3))
    pages = [f"/talk?session_id={each}" for each in ids] + [f"/law?sessionId={n}" for n in range(3)] + ["/q?assessId=1"]
    serve(site, lambda path, query: path != "/robots.txt" and html(f"{path} {query}", *pages))
    assert crawl(site.url()).pages == ["/", *pages]


def test_a_site_that_answers_every_address_does_not_multiply_its_relative_links(site):
    serve(site, lambda path, _: path != "/robots.txt" and html(f"No {path}", "about/", "blog/", "shop/", "help/"))
    assert len(crawl(site.url()).pages) == 9


def test_links_to_sign_in_and_come_back_do_not_nest(site):
    def make(path, query):
        here = f"{path}?{urlencode(query)}" if query else path
        return path != "/robots.txt" and html(path, *(f"/{to}?next={quote(here, safe='')}" for to in ("in", "up")))

    asked = serve(site, make)
    crawl(site.url())
    assert len(asked) == 4


def test_a_relative_link_that_spirals_is_left(site):
    serve(site, lambda path, _: path.endswith("/") and html(path, "more/"))
    crawled = crawl(site.url())
    assert (len(crawled.pages), crawled.skipped) == (3, {State.TRAP: 1})
