"""The mark of assisted work."""

import pytest

from repository.models import Page
from repository.page_moves import move_pages
from segmentations.models import Assist, Kind
from segmentations.truth import APPROVED, ground_truth
from tests.support.assistance import assist, news_capture, send, suggestion
from tests.support.site import HEADER, api_as, open_collection, pages_as, segment, settle


@pytest.fixture
def shown(collection, owner):
    """A capture for which the owner has had blocks by VIPS."""
    assist(collection)
    capture = news_capture(collection)
    assert suggestion(owner, capture).status_code == 200
    return capture


def test_only_that_persons_work_on_that_page_is_marked(shown, collection, owner, teammate):
    assert send(owner, shown, assisted_by=[])["assisted_by"] == ["vips"]
    assert send(teammate, shown)["assisted_by"] == []
    assert send(owner, news_capture(collection))["assisted_by"] == []


def test_it_outlasts_the_setting_a_withdrawal_a_move_and_a_new_version(shown, collection, owner, admin):
    assist(collection, "bom")
    suggestion(owner, shown)
    assist(collection, "")
    assert api_as(owner).delete(f"/api/v1/segmentations/{send(owner, shown)['id']}").status_code == 204
    elsewhere = open_collection("Elsewhere")
    move_pages(admin, Page.objects.all(), elsewhere)
    newer = news_capture(elsewhere, url=shown.page.url, html="<p>Changed")
    assert newer != shown
    assert send(owner, newer, granularity=7)["assisted_by"] == ["bom", "vips"]
    assert "marked as assisted, even if" in pages_as(owner).get(f"/captures/{newer.pk}/edit/").text


def test_a_program_declares_it_and_later_work_keeps_it(capture, owner):
    assert send(owner, capture, assisted_by="mine")["assisted_by"] == ["mine"]
    assert send(owner, capture, granularity=3)["assisted_by"] == ["mine"]


@pytest.mark.parametrize(
    "body",
    [
        *({"assisted_by": bad} for bad in (True, [1], [""], ["a\0"], ["x" * 101], list("abcdefghijk"), {"a": 1})),
        {"assisted_by": ["vips"], "algorithm": "mine"},
        {"assisted_by": ["vips"], "blocks": []},
    ],
)
def test_a_refused_upload_declares_nothing(capture, evaluator, body):
    usual = {"capture": str(capture.pk), "granularity": 0, "blocks": [HEADER.to_json()]}
    assert api_as(evaluator).post("/api/v1/segmentations", {**usual, **body}).status_code == 400
    assert not Assist.objects.exists()


def test_the_best_and_the_truth_are_marked_while_any_vote_is(shown, owner, teammate):
    send(teammate, shown)
    assisted = send(owner, shown)["id"]
    settle()
    for path in (f"segmentations/{assisted}", f"captures/{shown.pk}/best", f"captures/{shown.pk}/truth"):
        assert api_as().get(f"/api/v1/{path}").json()["assisted_by"] == ["vips"]
    assert "Assisted by vips" in pages_as().get(shown.get_absolute_url()).text
    api_as(owner).delete(f"/api/v1/segmentations/{assisted}")
    assert ground_truth(shown).assisted_by == ()
    assert "Assisted by" not in pages_as().get(shown.get_absolute_url()).text


def test_an_approval_keeps_the_mark_of_the_work_that_it_rests_on(shown, owner, evaluator):
    assisted = send(owner, shown)["id"]
    segment(shown, evaluator, [HEADER], kind=Kind.REFERENCE, name=APPROVED)
    api_as(owner).delete(f"/api/v1/segmentations/{assisted}")
    assert ground_truth(shown).assisted_by == ("vips",)
    assert segment(shown, evaluator, [HEADER], 4, kind=Kind.REFERENCE, name=APPROVED).assisted_by == ["vips"]


def test_an_algorithms_blocks_are_not_marked_for_their_sender(collection, evaluator):
    assist(collection)
    capture = news_capture(collection)
    suggestion(evaluator, capture)
    assert send(evaluator, capture, algorithm="mine")["assisted_by"] == []
