import json

import pytest

from pageseg.errors import InputError
from pageseg.mining.site_walk import Journey, Walk
from pageseg.mining.wrappers import edit_fields
from pageseg.mining.wrappers.list_walk import ListWalk
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from tests.support.loopback_site import inner_site, public_guard, site
from tests.support.shops.paged import CARDS, list_page, list_path, next_link, product, serve_paged_shop

__all__ = ["inner_site", "public_guard", "site"]


@pytest.fixture
def notes():
    return []


@pytest.fixture
def losses():
    return {}


@pytest.fixture
def start(site, public_guard, notes, losses):
    def lose(url, reason):
        losses[url.removeprefix(site.url(""))] = reason

    def new(**options):
        journey = Journey(site.url("/goods"), delay=0, **options)
        return ListWalk(Walk(journey, public_guard, on_note=notes.append, on_loss=lose))

    return new


def rows_of(lists, wrapper=None, **options):
    wrapper, pages = lists.apply(wrapper or lists.learn(), **options)
    return [row for page in pages if page.data for row in page.data.get(wrapper.rows, ())]


def assert_joined(rows, products):
    assert [row["item_url"].rpartition("/")[2] for row in rows] == [str(each["n"]) for each in products]
    assert [row["sku"] for row in rows] == [each["sku"] for each in products]


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("addresses", [False, True])
def test_each_record_is_joined_with_its_own_page_and_nothing_is_fetched_twice(site, start, losses, card, addresses):
    products = serve_paged_shop(site, (6, 6, 6, 1), card=card)
    lists = start()
    assert_joined(rows_of(lists, lists.learn(addresses=addresses)), products)
    assert len(site.requests) == len(set(site.requests)) == len(products) + 4 + 1
    assert losses == {}


@pytest.mark.parametrize("sizes", [(8, 1), (8, 2), (8, 8, 3), (8, 8, 8, 2), (5,)])
@pytest.mark.parametrize("grids", [1, 2])
def test_short_pages_and_several_grids(site, start, notes, losses, sizes, grids):
    products = serve_paged_shop(site, sizes, grids=grids)
    assert_joined(rows_of(start()), products)
    assert (notes, losses) == ([], {})


def test_the_item_s_names_differ_from_the_list_s_and_survive_the_file(site, start):
    products = serve_paged_shop(site)
    wrapper = read_wrapper(write_wrapper(start().learn()))
    assert_joined(rows := rows_of(start(), wrapper), products)
    assert rows[0]["price"] == rows[0]["item_price"] == products[0]["price"]


def test_a_wrapper_without_an_item_is_completed_before_the_first_row(site, start):
    products = serve_paged_shop(site)
    bare = start().learn(items=False)
    assert bare.item is None
    assert "sku" in start().apply(bare)[0].named_parts()
    assert_joined(rows_of(start(), bare), products)


def test_item_pages_can_be_left_out(site, start):
    products = serve_paged_shop(site)
    wrapper = start().learn()
    site.requests.clear()
    rows = rows_of(start(), wrapper, items=False)
    assert [row["price"] for row in rows] == [each["price"] for each in products]
    assert not [path for path in site.requests if path.startswith("/p/")]


def test_the_link_is_found_though_the_list_s_own_fields_are_dropped(site, start):
    products = serve_paged_shop(site)
    rows = rows_of(start(), edit_fields(start().learn(), keep=["sku"]))
    assert_joined(rows, products)
    assert set(rows[0]) == {"item_url", "sku"}


def test_bare_links_are_records_too(site, start):
    products = serve_paged_shop(site, (6, 4))
    for path, own, pager in (("/goods", products[:6], next_link(list_path(2))), (list_path(2), products[6:], "")):
        links = "".join(f'<li><a href="{each["url"]}">{each["name"]}</a></li>' for each in own)
        site.page(f"<h1>Index</h1><ul>{links}</ul>{pager}", path)
    assert_joined(rows_of(start()), products)


def test_an_item_whose_page_is_lost_keeps_its_row(site, inner_site, start, losses):
    products = serve_paged_shop(site)
    site.add("/p/1", "Gone", status=404)
    site.page("<table><tr><td>Closed for the holidays</td></tr></table>", "/p/17")
    site.redirect("/p/18", inner_site.page("Private"))
    rows = rows_of(start())
    assert [row["price"] for row in rows] == [each["price"] for each in products]
    errors = {f"/p/{number}": row["item_error"] for number, row in enumerate(rows) if "item_error" in row}
    assert errors == losses
    assert ["404" in errors["/p/1"], "not fit" in errors["/p/17"], "private" in errors["/p/18"]] == [True] * 3
    assert (site.requests.count("/p/1"), inner_site.connections) == (1, 0)


def test_rows_past_the_limit_are_kept_and_the_cut_is_told(site, start, notes, losses):
    serve_paged_shop(site)
    rows = rows_of(start(max_pages=6))
    assert ["sku" in row for row in rows] == [True] * 5 + [False] * 3
    assert "limit of 6 pages" in rows[-1]["item_error"]
    assert len(site.requests) == 6 + 1
    assert ("with 4 more waiting" in notes[0], losses) == (True, {})
    rows_of(start(max_pages=6, expects_end=True))
    assert "with 4 more waiting" in losses["/goods"]


def test_a_list_of_many_pages_is_followed_to_its_end_page_by_page(site, start):
    products = serve_paged_shop(site, (3,) * 14)
    lists = start()
    wrapper, pages = lists.apply(lists.learn(items=False), items=False)
    first = next(pages)
    assert list_path(5) not in site.requests
    assert sum(len(page.data[wrapper.rows]) for page in (first, *pages)) == len(products)


def test_an_item_that_two_pages_show_is_fetched_once(site, start):
    serve_paged_shop(site, (8, 8, 8, 8))
    site.add(list_path(4), list_page([23, 24, 25]))
    assert [row["sku"] for row in rows_of(start())[-4:]] == [product(n)["sku"] for n in (23, 23, 24, 25)]
    assert site.requests.count("/p/23") == 1


def test_a_pager_that_repeats_its_last_page_ends(site, start, notes):
    products = serve_paged_shop(site, (8, 4))
    for number in range(2, 30):
        site.add(list_path(number), list_page(range(8, 12), next_link(list_path(number + 1))))
    assert_joined(rows_of(start()), products)
    assert "same items" in notes[0]
    assert list_path(4) not in site.requests


def test_empty_pages_are_told_and_two_in_a_row_end_the_list(site, start, losses):
    products = serve_paged_shop(site, (8, 8, 8, 0, 4, 0, 0, 0, 0))
    assert_joined(rows_of(start()), products)
    assert list(losses) == [list_path(number) for number in (4, 6, 7)]


def test_a_list_page_that_fails_is_a_loss(site, start, losses):
    serve_paged_shop(site)
    site.add(list_path(3), "Broken", status=500)
    assert len(rows_of(start())) == 16
    assert list(losses) == [list_path(3)]


def test_a_start_that_fails_is_refused_before_any_row(site, start):
    serve_paged_shop(site)
    wrapper = start().learn()
    site.add("/goods", json.dumps([]), "application/json")
    with pytest.raises(InputError, match="not a web page"):
        start().apply(wrapper)


def test_a_start_that_is_no_list_is_refused(site, start):
    serve_paged_shop(site)
    site.redirect("/goods", "/p/1")
    with pytest.raises(InputError, match=r"/p/1: The page has no (list|repeated)"):
        start().learn()
