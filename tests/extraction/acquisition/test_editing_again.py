import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from selectolax.lexbor import LexborHTMLParser

from extraction.acquisition.acquisition_setup import MAX_KNOWN_BYTES
from extraction.acquisition.models import Acquisition
from tests.extraction.acquisition.test_collection_acquisition import BOOK, ask
from tests.support.shops.stored import store_shop
from tests.support.site import pages_as

KNOWN = '<urn:x:first> <urn:x:says> "</pre> é" .\n'
FAULTY = "\npieces:\n  a: {type: strin}"


@pytest.fixture
def earlier(collection, evaluator):
    store_shop(collection, pages=1)
    return Acquisition.objects.get(
        pk=ask(evaluator, collection, known=KNOWN, strategy="greedy", url="books").json()["id"]
    )


@pytest.fixture
def send(collection, evaluator, earlier):
    """Sends the form of the last answer as a browser would, with some changes."""
    client, address = pages_as(evaluator), f"/collections/{collection.slug}/acquisitions/new/?like={earlier.pk}"
    answers = []

    def run(**changes):
        answers[:] = answers or [client.get(address)]
        form = LexborHTMLParser(answers[-1].text).css_first("form.card")
        fields = form.css("input:not([type=file], [type=checkbox]), input[checked]")
        values = {
            field.attrs["name"]: field.attrs.get("value", "on" * ("checked" in field.attrs)) or "" for field in fields
        }
        values |= {option.parent.attrs["name"]: option.attrs["value"] or "" for option in form.css("option[selected]")}
        values |= {"ontology": form.css_first("textarea").text(), "name": "Again"}
        answers.append(client.post(address, values | changes))
        return Acquisition.objects.filter(name="Again").first() or answers[-1].text

    return run


@pytest.mark.parametrize("known", [KNOWN, "#" * (MAX_KNOWN_BYTES - 1) + "\n"], ids=["few", "most"])
def test_every_setting_is_carried_over_also_past_a_mistake(send, earlier, known):
    Acquisition.objects.update(known=known)
    refused = send(ontology=FAULTY)
    assert 'data-faulty-line="3"' in refused
    assert "The earlier known instances are kept" in refused
    again = send(ontology=BOOK)
    assert (again.known, again.strategy, again.selection) == (known, "greedy", {"url": "books"})


def test_the_known_instances_can_be_seen_and_removed(send):
    assert "&lt;/pre&gt; é" in send(ontology=FAULTY, forget_known="on")
    assert send(ontology=BOOK).known == ""


def test_a_new_file_replaces_them_and_outlasts_a_mistake(send):
    other = KNOWN.replace("first", "second")
    send(ontology=FAULTY, known=SimpleUploadedFile("known.ttl", other.encode()), forget_known="on")
    assert "urn:x:second" in send()
    assert send(ontology=BOOK).known == other


@pytest.mark.parametrize("damage", [{}, {"kept_known": "eJzé"}], ids=["deleted", "garbled"])
def test_their_loss_is_told_and_what_was_typed_stays(send, earlier, damage):
    send(ontology=FAULTY)
    earlier.delete()
    assert "known instances from before are gone" in send(ontology=BOOK, **damage)
    assert send().ontology == BOOK


def test_a_filter_that_is_no_longer_offered_does_not_widen_the_selection(send):
    Acquisition.objects.update(selection={"category": "gone"})
    assert "No page with HTML is selected" in send()
    assert send(category="").selection == {}
