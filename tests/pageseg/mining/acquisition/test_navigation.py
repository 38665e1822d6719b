import pytest

from pageseg.errors import InputError
from pageseg.mining.acquisition import Acquirer, read_ontology
from pageseg.mining.acquisition.lazy_browser import Renderer
from pageseg.mining.acquisition.navigation import navigate
from pageseg.mining.site_walk import Journey
from tests.support.shops.paged import CARDS, list_page, list_path, next_link, serve_paged_shop
from tests.support.shops.served import serve_bookshop


@pytest.fixture
def notes():
    return []


@pytest.fixture
def walk(book, site, public_guard, notes):
    def run(path="/", ontology=book, **options):
        journey = Journey(site.url(path), **{"query": "río", "delay": 0, **options})
        with Renderer(notes.append) as renderer:
            pages = navigate(ontology, journey, public_guard, run_scripts=renderer.run_scripts, on_note=notes.append)
            return [result.data for result in Acquirer(ontology).acquire(pages)]

    return run


@pytest.mark.parametrize("method", ["get", "post"])
def test_from_the_search_form_through_the_results_to_the_books(site, walk, notes, method):
    books = serve_bookshop(site, method)
    assert [(data["title"], data["isbn_13"]) for data in walk()] == [(b["title"], b["isbn_13"]) for b in books]
    assert sorted(site.requests) == ["/", *(f"/book/{n}" for n in range(6)), "/more", "/results", "/robots.txt"]
    assert notes == []


def test_without_a_query_the_start_is_a_list_of_results(site, walk):
    serve_bookshop(site)
    assert len(walk("/more", query="")) == 3


def test_navigation_is_bounded(site, walk, notes):
    serve_bookshop(site)
    assert len(walk(max_pages=4)) == 2
    assert "limit of 4 pages" in notes[0]
    assert len(walk(max_depth=2)) == 3


def test_robots_txt_is_obeyed_after_a_redirect_too(site, walk, notes):
    serve_bookshop(site)
    site.add("/robots.txt", "User-agent: MoB\nDisallow: /book/1\nDisallow: /private", "text/plain")
    site.redirect("/book/2", "/private")
    assert len(walk()) == 4
    assert not {"/book/1", "/private"} & set(site.requests)
    assert sum("robots.txt forbids" in note for note in notes) == 2


def test_a_failing_robots_txt_forbids_the_site(site, walk):
    site.add("/robots.txt", "", status=503)
    with pytest.raises(InputError, match=r"robots\.txt cannot be read"):
        walk()
    assert site.requests == ["/robots.txt"]


def test_only_allowed_hosts_are_visited(site, walk, notes):
    serve_bookshop(site)
    site.answers["/moved"] = site.answers["/book/0"]
    site.redirect("/book/0", site.url("/moved", "other.test"))
    assert len(walk()) == 5
    assert "not an allowed host" in notes[0]
    assert "/moved" not in site.requests
    assert len(walk(hosts=("other.test",))) == 6


def test_every_request_passes_the_guard(site, inner_site, walk, notes):
    serve_bookshop(site)
    site.redirect("/book/0", inner_site.page("Private"))
    assert len(walk()) == 5
    assert "private or local" in notes[0]
    assert inner_site.connections == 0


def test_a_start_without_a_form_is_refused(site, walk):
    site.page("Welcome")
    with pytest.raises(InputError, match="has no search form"):
        walk()


@pytest.mark.browser
def test_a_document_may_run_its_scripts(site, walk):
    site.add("/price.js", "document.querySelector('p').textContent = 'Price: ' + 6 * 7", "text/javascript")
    site.page("<p></p><script src=/price.js></script>")
    ontology = "pieces: {price: {type: number, cues: price}}\ndocuments: {page: {pieces: all, scripts: %s}}"
    assert walk(ontology=read_ontology(ontology % "no")) == [{}]
    assert walk(ontology=read_ontology(ontology % "yes")) == [{"price": "42"}]


_GOODS = """
pieces: {sku: {type: string, cues: sku}}
documents:
  results:
    steps: [{do: follow_link, to: product, listed: true}, {do: follow_link, to: results, next: true}]
  product: {pieces: all}
"""


@pytest.fixture
def losses():
    return {}


@pytest.fixture
def visited(site, public_guard, notes, losses):
    def run(**options):
        journey = Journey(site.url("/goods"), delay=0, **options)
        reports = {"on_note": notes.append, "on_loss": losses.__setitem__}
        pages = navigate(read_ontology(_GOODS), journey, public_guard, run_scripts=lambda page: page, **reports)
        return [page.url.removeprefix(site.url("")) for page in pages]

    return run


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize(("last", "grids"), [(1, 1), (2, 1), (3, 1), (3, 3)])
def test_a_short_last_page_gives_its_items_and_not_its_filters(site, visited, notes, losses, card, last, grids):
    products = serve_paged_shop(site, (7, last), card=card, grids=grids)
    assert visited() == [each["url"] for each in products]
    assert (notes, losses) == ([], {})


def test_next_pages_are_followed_however_many_and_a_limit_of_steps_is_told(site, visited, notes):
    products = serve_paged_shop(site, (4, *[1] * 13))
    assert len(visited()) == len(products)
    assert len(visited(max_depth=10)) == 13
    assert "limit of 10 steps" in notes[0]


def test_lost_pages_are_told(site, visited, losses):
    serve_paged_shop(site, (6, 0, 2, 2))
    site.add("/p/1", "Gone", status=404)
    site.add(list_path(4), "Broken", status=500)
    assert len(visited()) == 7
    assert set(losses) == {site.url(path) for path in ("/p/1", list_path(2), list_path(4))}


def test_a_limit_that_nobody_chose_is_a_loss(site, visited, losses):
    serve_paged_shop(site)
    visited(max_pages=5)
    assert losses == {}
    visited(max_pages=5, expects_end=True)
    assert "limit of 5 pages" in losses[site.url("/goods")]


def test_a_journey_that_an_earlier_version_stored_loads(site, visited):
    stored = {"query": "", "start_at": "", "hosts": ["other.test"], "max_pages": 50, "max_depth": 10}
    assert len(serve_paged_shop(site)) == len(visited(**stored))


def test_a_pager_that_repeats_its_last_page_ends(site, visited, notes):
    serve_paged_shop(site, (6, 2))
    for number in range(2, 30):
        site.add(list_path(number), list_page([6, 7], next_link(list_path(number + 1))))
    assert len(visited()) == 8
    assert "same items" in notes[0]
    assert list_path(4) not in site.requests


def test_a_button_that_needs_a_script_is_told(site, visited, notes):
    serve_paged_shop(site)
    site.add("/goods", list_page(range(8), "<button>Load more</button>"))
    assert len(visited()) == 8
    assert "button that has no address" in notes[0]
