import contextlib
import csv

from rdflib import RDF, Graph

from extraction.acquisition.models import AcquiredPage
from pageseg.mining.acquisition.rdf_text import SCHEMA
from repository.models import Capture
from repository.removal import erase_everywhere
from tests.extraction.acquisition.test_collection_acquisition import acquire, records
from tests.support.data import ROOT
from tests.support.loopback_site import Site
from tests.support.shops.lists import TEAS, address_of, grid, page, price_of
from tests.support.shops.served import serve_bookshop
from tests.support.site import api_as, make_capture, pages_as

PRODUCT = (ROOT / "examples/ontologies/product.yaml").read_text()


def table(acquisition):
    return list(csv.DictReader(api_as().get(f"{acquisition}/export/csv").getvalue().decode().splitlines()))


def test_a_list_has_a_row_for_each_item_and_they_go_with_their_page(collection, evaluator):
    first = make_capture(collection, url="https://leaf.test/a", html=page(grid(range(14))))
    make_capture(collection, url="https://leaf.test/b", html=page(grid(range(8))))
    make_capture(collection, url="https://leaf.test/c", html=page('<p class="price">£9.00</p>', "Morning Blend"))
    acquisition = acquire(evaluator, collection, ontology=PRODUCT)
    assert [(row["url"][-1], row["item"]) for row in table(acquisition)] == [
        *(("a", str(number)) for number in range(1, 15)),
        *(("b", str(number)) for number in range(1, 9)),
        ("c", ""),
    ]
    second = records(acquisition)[1]
    assert (second["item_url"], second["normalised"]["price"]) == (f"https://leaf.test{address_of(1)}", price_of(1))
    shown = pages_as().get(acquisition.removeprefix("/api/v1") + "/?page=2").text
    assert "23 records · 3 pages" in shown
    assert [TEAS[number] in shown for number in (5, 6)] == [False, True]

    erase_everywhere(Capture.objects.filter(pk=first.pk))
    graph = Graph().parse(data=api_as().get(f"{acquisition}/export/turtle").getvalue(), format="turtle")
    assert len(table(acquisition)) == len(set(graph.subjects(RDF.type, SCHEMA.Product))) == 9


def test_a_rows_notes_are_shown_and_exported(collection, evaluator):
    make_capture(collection, url="https://leaf.test/c", html=page("", "Morning Blend"))
    acquisition = acquire(evaluator, collection, ontology=PRODUCT)
    AcquiredPage.objects.update(notes=["price: <1,234> has two readings."])
    assert table(acquisition)[0]["_notes"] == records(acquisition)[0]["notes"][0] == "price: <1,234> has two readings."
    assert "price: &lt;1,234&gt; has" in pages_as().get(acquisition.removeprefix("/api/v1") + "/").text


def test_a_page_that_a_walk_loses_has_a_row_that_says_why(collection, evaluator, settings):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
    with contextlib.closing(Site()) as site:
        serve_bookshop(site)
        site.add("/book/3", "", status=404)
        acquisition = acquire(evaluator, collection, start=site.url("/more"), max_pages=2)
        assert [(row["url"], "404" in row["_error"]) for row in table(acquisition)] == [(site.url("/book/3"), True)]
