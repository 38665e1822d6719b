import pytest

from pageseg.geometry import Block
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
