import contextlib
import csv
import json

import pytest

from mob.cli.commands.acquire import _documents
from mob.cli.page_batch import PageBatch
from pageseg.fetch import RefusedAddress, guard, owner_guard
from tests.support.data import ROOT
from tests.support.loopback_site import Site
from tests.support.shops import shop
from tests.support.shops.lists import TEAS, address_of, grid, page, price_of
from tests.support.shops.served import serve_bookshop

BOOK = ROOT / "examples/ontologies/book.yaml"
PRODUCT = ROOT / "examples/ontologies/product.yaml"


def test_files_fill_a_domain_once_and_a_bad_file_stops_nothing(mob, tmp_path):
    ((html, truth),) = shop("book-definition_list", 1)
    (file := tmp_path / "book.html").write_text(html)
    domain = tmp_path / "books.ttl"
    done = mob("acquire", BOOK, tmp_path / "absent.html", file, "--out", domain)
    line = json.loads(done.stdout)
    assert (done.returncode, line["file"], line["data"]["isbn_13"]) == (2, str(file), truth["isbn_13"])
    assert line["evidence"]["isbn_13"]["values"][0]["normalised"] == truth["isbn_13"].replace("-", "")
    assert "instances: 1, new: 0" in mob("acquire", BOOK, file, "--domain", domain, "--out", domain).stderr


def test_walking_a_site(mob):
    with contextlib.closing(Site()) as site:
        books = serve_bookshop(site)
        done = mob("acquire", BOOK, "--start", site.url(), "--query", "río", "--delay", 0)
    assert [json.loads(line)["data"]["title"] for line in done.stdout.splitlines()] == [b["title"] for b in books]


@pytest.mark.parametrize("is_public", [True, False])
def test_a_fetched_page_keeps_the_guard_that_fetched_it(monkeypatch, public_host, is_public):
    look_up = guard.look_up
    with contextlib.closing(Site()) as site:
        site.page("<p>Book")
        first, later = (public_host, "inner.test") if is_public else ("inner.test", public_host)
        monkeypatch.setattr(guard, "look_up", lambda _, port: look_up(later if "/" in site.requests else first, port))
        (document,) = _documents((site.url("/", "changing.test"),), 0, owner_guard(), PageBatch())
    monkeypatch.setattr(guard, "look_up", look_up)
    with pytest.raises(RefusedAddress) if is_public else contextlib.nullcontext():
        assert document.guard.resolve("inner.test", site.port) == ["127.0.0.1"]


def test_operators_of_ones_own_and_a_mistake_without_them(mob, tmp_path):
    (ontology := tmp_path / "own.yaml").write_text("pieces:\n  even:\n    type: number\n    require: is_even\n")
    (file := tmp_path / "page.html").write_text("<p>3 and 4")
    (operators := tmp_path / "own.py").write_text(
        "from pageseg.mining.acquisition import operator\n"
        "operator('check', 'is_even')(lambda fragment, piece, context: int(fragment.text) % 2 == 0)"
    )
    refused = mob("acquire", ontology, file)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "own.yaml, line 4" in refused.stderr
    assert json.loads(mob("acquire", ontology, file, "--operators", operators).stdout)["data"] == {"even": "4"}


def test_a_list_and_a_products_page_as_lines_as_csv_and_as_a_domain(mob, tmp_path):
    (teas := tmp_path / "teas.html").write_text(page(grid(range(3)), head='<base href="https://leaf.test/">'))
    (blend := tmp_path / "blend.html").write_text(page('<p class="price">£9.00</p>' + grid(range(9)), "=Blend"))
    done = mob("acquire", PRODUCT, teas, blend, "--out", tmp_path / "teas.ttl")
    lines = list(map(json.loads, done.stdout.splitlines()))
    assert [(line["file"], line.get("item"), line["normalised"]["price"]) for line in lines] == [
        *((str(teas), number + 1, price_of(number)) for number in range(3)),
        (str(blend), None, 9),
    ]
    assert "instances: 4" in done.stderr
    rows = list(csv.DictReader(mob("acquire", PRODUCT, teas, blend, "--format", "csv").stdout.splitlines()))
    assert [(row["item_url"], row["name"], float(row["price"])) for row in rows[2:]] == [
        (f"https://leaf.test{address_of(2)}", TEAS[2], 6.5),
        ("", "'=Blend", 9),
    ]
    assert len(mob("acquire", PRODUCT, teas, "--rows", "page").stdout.splitlines()) == 1


@pytest.mark.slow
def test_a_walk_that_loses_a_page_fails_and_keeps_the_rest(mob):
    with contextlib.closing(Site()) as site:
        books = serve_bookshop(site)
        site.add("/book/1", "", status=404)
        done = mob("acquire", BOOK, "--start", site.url(), "--query", "río", "--delay", 0)
    assert (done.returncode, len(done.stdout.splitlines())) == (2, len(books) - 1)
    assert "/book/1" in done.stderr
