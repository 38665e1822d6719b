import pytest

from pageseg.geometry import Block
from repository.models import Label
from tests.support.drawn_pages import demo_page
from tests.support.site import api_as, make_capture, pages_as, segment

PAGES = ("importance", "changes", "html5", "hide")


@pytest.fixture
def front(collection):
    return make_capture(collection, demo_page())


def get(capture, use):
    return api_as().get(f"/api/v1/captures/{capture.pk}/{use}")


def test_the_best_segmentation_takes_over_from_the_segmenter(front, owner):
    assert get(front, "importance").json()["source"] == "mob"
    menu = next(node for node in demo_page().layout.nodes if node.tag == "NAV")
    segment(front, owner, [Block(menu.x, menu.y, menu.width, menu.height, "ad")])
    answer = get(front, "importance").json()
    assert (answer["source"], len(answer["blocks"])) == ("majority", 1)
    assert "Opinion" not in get(front, "hide?label=ad").text
    assert "Ground truth (majority)" in pages_as().get(f"/captures/{front.pk}/importance/").text


def test_a_version_is_compared_with_the_one_before(front, collection):
    assert "no earlier version" in get(front, "diff").json()["errors"][0]["message"]
    newer = make_capture(collection, demo_page("ledger-front-2"), url=front.page.url)
    answer = get(newer, "diff").json()
    assert (answer["old"], answer["keep"]) == (str(front.pk), True)
    assert get(newer, "diff?threshold=1").json()["keep"] is False
    for capture in (front, newer):
        assert "Keep the new version." in pages_as().get(f"/captures/{capture.pk}/changes/").text


def test_a_members_only_capture_cannot_be_read_through_a_diff(front, private_collection):
    assert get(front, f"diff?old={make_capture(private_collection, demo_page()).pk}").status_code == 404


@pytest.mark.parametrize("use", ["html5", "hide?label=nav"])
def test_edited_pages_get_no_origin_and_no_network(front, use):
    answer = get(front, use)
    assert "Electric ferry" in answer.text
    assert answer["Content-Security-Policy"].startswith("sandbox; default-src data:;")


def test_an_unknown_label_is_refused(front):
    assert "Choose from" in get(front, "hide?label=adds").json()["errors"][0]["message"]


@pytest.mark.parametrize("use", PAGES)
def test_each_page_copes_with_missing_parts(capture, collection, add_news, use):
    for lacking in (capture, *add_news(collection, 1)):
        answer = pages_as().get(f"/captures/{lacking.pk}/{use}/")
        assert answer.status_code == 200
        assert ('class="empty"' in answer.text) == (use != "importance" or lacking == capture)


def test_hiding_one_of_a_collections_labels_leaves_its_synonyms(front, collection, owner):
    collection.labels.add(*(Label.objects.create(slug=slug, name_en=slug) for slug in ("menu", "linklist")))
    boxes = {node.tag: (node.x, node.y, node.width, node.height) for node in reversed(demo_page().layout.nodes)}
    segment(front, owner, [Block(*boxes["NAV"], "menu"), Block(*boxes["FOOTER"], "linklist")])
    for name, expected in {"menu": ["Privacy"], "nav": ["Opinion", "Privacy"], "navigation": []}.items():
        text = get(front, f"hide?label={name}").text
        assert [word for word in ("Opinion", "Privacy") if word in text] == expected


def test_of_two_synonyms_one_stands_for_the_segmenters_label(front, collection):
    collection.labels.set([Label.objects.create(slug=slug, name_en=slug) for slug in ("menu", "linklist")])
    is_kept = {name: "Opinion" in get(front, f"hide?label={name}").text for name in ("menu", "linklist", "nav")}
    assert is_kept == {"menu": False, "linklist": True, "nav": False}


def test_the_download_has_what_is_ticked_now(front):
    page = f"/captures/{front.pk}/hide/?sent=1&download=1"
    answer = pages_as().get(f"{page}&label=footer&blank=on", follow=True)
    assert answer["Content-Disposition"].startswith("attachment")
    assert answer.text == get(front, "hide?label=footer&blank=true").text
    assert "No label is ticked" in pages_as().get(page).text
