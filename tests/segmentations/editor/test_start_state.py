import pytest

from repository.models import Capture, Collection, Label, Status
from segmentations.editor import assignments
from segmentations.editor.assignments import Assignment
from segmentations.models import Kind
from tests.support.site import BLOCKS, HEADER, make_capture, pages_as, png, segment


def address(capture):
    return f"/captures/{capture.pk}/edit/"


def setup_for(user, capture, query=""):
    return pages_as(user).get(address(capture) + query).context["setup"]


def test_a_visitor_is_sent_to_log_in_and_an_outsider_finds_nothing(private_collection, outsider):
    capture = make_capture(private_collection)
    assert pages_as().get(address(capture)).url.startswith("/accounts/login/")
    assert pages_as(outsider).get(address(capture)).status_code == 404
    assert pages_as(outsider).get(f"/collections/{private_collection.slug}/segment/").status_code == 404


def test_it_takes_the_usual_granularity_and_never_the_blocks_of_others(capture, owner, teammate):
    segment(capture, teammate, granularity=7)
    segment(capture, owner, kind=Kind.ALGORITHM, name="vips")
    setup = setup_for(owner, capture)
    assert (setup["granularity"], setup["blocks"], setup["kept"]["sent"]) == (7, [], [])


def test_a_person_reopens_their_newest_work_or_the_one_that_the_address_names(capture, owner):
    segment(capture, owner, granularity=3)
    segment(capture, owner, [HEADER], granularity=5)
    assert setup_for(owner, capture)["blocks"] == [HEADER.to_json()]
    assert len(setup_for(owner, capture, "?granularity=3")["blocks"]) == len(BLOCKS)
    fresh = setup_for(owner, capture, "?granularity=0")
    assert (fresh["granularity"], fresh["blocks"]) == (0, [])


def test_blocks_nest_only_where_the_collection_allows_it(capture, owner):
    assert setup_for(owner, capture)["nestedBlocks"] is False
    Collection.objects.update(nested_blocks=True)
    assert setup_for(owner, capture)["nestedBlocks"] is True


@pytest.mark.parametrize("granularity", ["11", "-1", "five", "²"])
def test_a_bad_granularity_is_explained(capture, owner, granularity):
    response = pages_as(owner).get(address(capture), {"granularity": granularity})
    assert response.status_code == 400
    assert "from 0 to 10" in response.text


def test_labels_and_texts_come_in_the_persons_language_without_retired_labels(capture, owner):
    Label.objects.filter(slug="ad").update(retired=True)
    setup = pages_as(owner).get(address(capture), headers={"accept-language": "fr-CA"}).context["setup"]
    names = {label["slug"]: label["name"] for label in setup["labels"]}
    assert names["header"] == Label.objects.get(slug="header").name_fr
    assert "ad" not in names
    assert setup["addresses"]["messages"].endswith("/fr.json")


def test_a_capture_that_is_not_ready_leads_to_its_own_page(capture, owner):
    Capture.objects.update(status=Status.PENDING, supplier=owner)
    assert pages_as(owner).get(address(capture)).url == capture.get_absolute_url()


def test_an_assignment_sets_the_task(capture, owner, monkeypatch):
    task = Assignment(guidelines="No <b>ads</b>", granularity=4, blocks=[HEADER], send_url="/to/", next_url="/queue/")
    monkeypatch.setattr(assignments, "ASSIGNMENT_RULES", [lambda _user, _capture: task])
    response = pages_as(owner).get(address(capture) + "?granularity=9")
    setup = response.context["setup"]
    assert (setup["granularity"], setup["fixedGranularity"], setup["blocks"]) == (4, True, [HEADER.to_json()])
    assert setup["addresses"]["send"] == "/to/"
    assert "No &lt;b&gt;ads" in response.text
    assert 'href="/queue/"' in response.text


def test_the_next_page_goes_round_what_is_left_and_then_says_so(collection, private_collection, owner, outsider):
    make_capture(private_collection, screenshot=png(10, 20))
    make_capture(collection)
    pictured = [make_capture(collection, screenshot=png(10, 20)) for _ in range(3)]
    first, done, last = sorted(pictured, key=lambda capture: capture.page_id)
    segment(done, outsider)
    segment(last, owner)
    pages = pages_as(outsider)
    assert pages.get("/segment/").url == pages.get(f"/collections/{collection.slug}/segment/").url == address(first)
    assert pages.get(address(first) + "next/").url == address(last)
    assert pages.get(address(last) + "next/").url == address(first)
    segment(first, outsider)
    assert "No other page is waiting" in pages.get(address(last) + "next/", follow=True).text
