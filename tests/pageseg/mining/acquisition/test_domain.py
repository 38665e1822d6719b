import pytest
from rdflib import Graph
from rdflib.compare import isomorphic

from pageseg.errors import InputError
from pageseg.mining.acquisition.domain import Domain
from pageseg.mining.acquisition.rdf_text import SCHEMA

KNOWN = b"""@prefix s: <http://schema.org/> .
<urn:x:tide> a s:Book ; s:name "Tide" ; s:isbn "978-0-306-40615-7" ; s:author <urn:x:ada> .
<urn:x:ada> a s:Person ; s:name "Marsh, Ada" ."""


def test_a_known_instance_is_completed_and_not_duplicated(book):
    domain = Domain(book, KNOWN)
    assert domain.known_values()["author"] == {"Ada Marsh"}
    assert not domain.add({"title": ["Tide: A Story"], "isbn_13": ["9780306406157"], "publisher": ["Vellum"]})
    assert not domain.add({"title": ["TIDE"], "author": ["Ada Marsh"]})
    assert domain.add({"title": ["Tide"], "author": ["Ada Marsh"], "isbn_13": ["9781420106879"]})
    assert not domain.add({"publisher": ["Heron"]})
    assert domain.size == 2
    assert {str(author) for author in domain.graph.objects(None, SCHEMA.author)} == {"urn:x:ada"}
    assert [str(each) for each in domain.graph.subjects(SCHEMA.publisher)] == ["urn:x:tide"]


@pytest.mark.parametrize("name", ["turtle", "json-ld"])
def test_an_export_reads_back_and_adds_nothing_twice(book, name):
    values = {"title": ['"Río" <b> & 河\n'], "author": ["Inés Okafor"], "publication_date": ["2010-06"]}
    domain = Domain(book)
    domain.add(values, "https://shop.test/a b")
    assert isomorphic(Graph().parse(data=domain.serialize(name), format=name), domain.graph)
    again = Domain(book, domain.serialize(name))
    assert not again.add(values, "https://shop.test/a b")
    assert isomorphic(again.graph, domain.graph)


def test_bad_turtle_is_refused_with_its_line(book):
    with pytest.raises(InputError, match=r"known\.ttl, line 4 is not valid Turtle"):
        Domain(book, KNOWN + b"\n<a> <b> oops .", "known.ttl")


def test_a_remote_context_is_not_fetched(book, site):
    with pytest.raises(InputError, match="does not fetch"):
        Domain(book, f'{{"@context": "{site.url("/context")}", "name": "Tide"}}'.encode())
    assert site.connections == 0
