import contextlib

import pytest
from rdflib import RDF, Graph

from extraction.acquisition import domain_files
from extraction.acquisition.models import Acquisition
from pageseg.mining.acquisition.rdf_text import SCHEMA
from repository.models import Capture, Page
from repository.removal import erase_everywhere
from tests.support.data import ROOT
from tests.support.loopback_site import Site
from tests.support.shops.served import serve_bookshop
from tests.support.shops.stored import store_shop
from tests.support.site import api_as, pages_as, settle

BOOK = (ROOT / "examples/ontologies/book.yaml").read_text()


def ask(user, collection, **asked):
    body = {"name": "Books", "ontology": BOOK, **asked}
    return api_as(user).post(f"/api/v1/collections/{collection.slug}/acquisitions", body)


def acquire(user, collection, **asked):
    answer = ask(user, collection, **asked)
    assert answer.status_code == 202, answer.json()
    settle()
    return f"/api/v1/acquisitions/{answer.json()['id']}"


def records(acquisition):
    return api_as().get(f"{acquisition}/records").json()["results"]


def instances(acquisition, form):
    graph = Graph().parse(data=api_as().get(f"{acquisition}/export/{form}").getvalue(), format=form)
    return set(map(str, graph.subjects(RDF.type, SCHEMA.Book)))


def test_a_collections_pages_fill_the_domain_without_duplicates(collection, evaluator):
    books = store_shop(collection)
    known = f'<urn:x:first> a <{SCHEMA.Book}> ; <{SCHEMA.isbn}> "{books[0][1]["isbn_13"]}" .'
    acquisition = acquire(evaluator, collection, known=known)
    rows = records(acquisition)
    assert [(row["capture"], row["data"]["title"]) for row in rows] == [(str(c.pk), t["title"]) for c, t in books]
    assert rows[0]["evidence"]["isbn_13"]["values"][0]["plausibility"] > 0.9
    assert instances(acquisition, "turtle") == instances(acquisition, "json-ld") > {"urn:x:first"}
    assert len(instances(acquisition, "turtle")) == 5

    Page.objects.filter(pk=books[1][0].page_id).update(taken_down=True)
    lines = api_as().get(f"{acquisition}/export/jsonl").getvalue().splitlines()
    assert len(lines) == len(instances(acquisition, "turtle")) == 4
    page = pages_as().get(acquisition.removeprefix("/api/v1") + "/").text
    assert [truth["isbn_13"] in page for _, truth in books[:2]] == [True, False]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"ontology": "\npieces:\n  a: {type: strin}"}, "line 3"),
        ({"known": "oops"}, "not valid Turtle"),
        ({"start": "ftp://shop.test/"}, "http"),
        ({}, "No page with HTML"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_queued(collection, evaluator, asked, message):
    assert message in ask(evaluator, collection, **asked).json()["errors"][0]["message"]
    assert not Acquisition.objects.exists()


def test_a_large_domain_is_written_by_a_job_and_never_outlives_a_page(collection, evaluator, admin, monkeypatch):
    monkeypatch.setattr(domain_files, "_FEW_ROWS", 1)
    books = store_shop(collection)
    acquisition = acquire(evaluator, collection)

    def instances_sent(form):
        with monkeypatch.context() as in_request:
            in_request.delattr(domain_files, "known_domain")
            return instances(acquisition, form)

    assert len(instances_sent("turtle")) == len(instances_sent("json-ld")) == 5
    # Without a signal, as when a capture is hidden.
    Page.objects.filter(pk=books[0][0].page_id).update(taken_down=True)
    assert api_as().get(f"{acquisition}/export/turtle").status_code == 202
    settle()
    assert len(instances_sent("turtle")) == 4
    assert books[1][1]["isbn_13"] in str(Acquisition.objects.get().domain_files)
    erase_everywhere(Capture.objects.filter(pk=books[1][0].pk))
    assert Acquisition.objects.get().domain_files == {}


def test_a_domain_whose_job_fails_says_so_and_is_not_written_at_each_request(collection, evaluator, monkeypatch):
    store_shop(collection, pages=1)
    address = f"{acquire(evaluator, collection)}/export/turtle"
    monkeypatch.setattr(domain_files, "_FEW_ROWS", 0)
    monkeypatch.delattr(domain_files, "known_domain")
    assert api_as().get(address).status_code == 202
    settle()
    assert "MoB failed" in api_as().get(address).text


def test_a_mistake_in_many_known_instances_is_found_by_the_job(collection, evaluator):
    store_shop(collection, pages=1)
    acquisition = acquire(evaluator, collection, known="# A comment\n" * 5000 + "oops")
    assert "line 5001 is not valid Turtle" in api_as().get(acquisition).json()["job"]["error"]
    assert api_as().get(f"{acquisition}/export/jsonl").status_code == 400


def test_a_walk_passes_the_servers_guard(collection, evaluator, settings):
    with contextlib.closing(Site()) as site:
        books = serve_bookshop(site, "post")
        refused = acquire(evaluator, collection, start=site.url(), query="río")
        assert "private or local" in api_as().get(refused).json()["job"]["error"]
        assert site.connections == 0
        settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
        acquisition = acquire(evaluator, collection, start=site.url(), query="río", max_pages=3)
    assert [row["data"]["isbn_13"] for row in records(acquisition)] == [books[0]["isbn_13"]]
    assert "limit of 3 pages" in pages_as().get(acquisition.removeprefix("/api/v1") + "/").text
    again = f"/collections/{collection.slug}/acquisitions/new/?like={acquisition.rpartition('/')[2]}"
    assert f'name="start" value="{site.url()}"' in pages_as(evaluator).get(again).text


def test_who_may_see_and_delete_an_acquisition(private_collection, evaluator, owner, outsider, admin):
    store_shop(private_collection, pages=1)
    assert ask(evaluator, private_collection).status_code == 404
    assert ask(owner, private_collection).status_code == 403
    private_collection.members.add(evaluator)
    acquisition = acquire(evaluator, private_collection)
    evaluator.delete()
    for path in (acquisition, f"{acquisition}/records", f"{acquisition}/export/turtle"):
        assert [api_as(user).get(path).status_code for user in (owner, outsider)] == [200, 404]
    assert [api_as(user).delete(acquisition).status_code for user in (owner, admin)] == [403, 204]
