"""The collection's assisting segmenter, and the blocks that it gives."""

import pytest

from evaluation.automatic.models import TrainedModel
from pageseg import segmenters
from pageseg.geometry import Block
from pageseg.segmenters import learned
from repository import files, page_weight
from repository.models import Collection
from segmentations.models import Assist, Kind
from tests.support.assistance import assist, news_capture, send, suggestion
from tests.support.forms import opened_form
from tests.support.site import ARTICLE, HEADER, api_as, pages_as, segment, settle


def test_it_is_off_at_first(collection, owner):
    capture = news_capture(collection)
    assert api_as(owner).get("/api/v1/collections/news").json()["assisting_segmenter"] == ""
    assert pages_as(owner).get(f"/captures/{capture.pk}/edit/").context["setup"]["addresses"]["suggestion"] is None
    assert suggestion(owner, capture).status_code == 400
    assert not Assist.objects.exists()


def test_only_an_admin_names_one_and_only_one_that_is_there(collection, capture, admin, evaluator):
    def patch(user, name):
        return api_as(user).patch("/api/v1/collections/news", {"assisting_segmenter": name})

    assert patch(evaluator, "vips").status_code == 403
    assert "choose one of" in patch(admin, "mine").text
    segment(capture, evaluator, kind=Kind.ALGORITHM, name="mine")
    assert [patch(admin, name).json()["assisting_segmenter"] for name in ("mine", "vips", "")] == ["mine", "vips", ""]


def test_the_form_sets_it_and_still_saves_once_it_has_gone(collection, admin):
    client, address = pages_as(admin), "/manage/collections/news/"
    client.post(address, {**opened_form(client, address), "assisting_segmenter": "bom"})
    assert Collection.objects.get(pk=collection.pk).assisting_segmenter == "bom"
    assist(collection, "gone")
    assert "gone (no longer there)" in client.get(address).text
    assert client.post(address, {**opened_form(client, address), "name": "Other"}).status_code == 302


@pytest.mark.parametrize(("name", "nested"), [("vips", False), ("bom", True), ("mob", False), ("mob", True)])
def test_its_blocks_can_be_sent_as_they_are(collection, owner, name, nested):
    assist(collection, name, nested_blocks=nested, strict_granularity=not nested)
    collection.labels.remove(*collection.labels.filter(slug="header"))
    capture = news_capture(collection)
    for granularity in (3, 10):
        blocks = suggestion(owner, capture, granularity).json()["blocks"]
        assert send(owner, capture, blocks=blocks, granularity=granularity)["assisted_by"] == [name]
    assert not capture.segmentations.filter(kind=Kind.ALGORITHM).exists()


def test_a_trained_model_assists_until_it_is_deleted(collection, owner, admin):
    file = files.store(learned._SHIPPED.read_bytes(), ".npz")
    TrainedModel.objects.create(
        collection=collection, version="0123abcd", file=file, pages=1, granularities=[], labels=[]
    )
    assert api_as(admin).patch("/api/v1/collections/news", {"assisting_segmenter": "mob.0123abcd"}).status_code == 200
    capture = news_capture(collection)
    assert suggestion(owner, capture).json()["assisted_by"] == ["mob.0123abcd"]
    TrainedModel.objects.all().delete()
    assert "has no blocks for this page" in suggestion(owner, capture).text


def test_stored_results_come_from_the_nearest_granularity_and_are_fitted(collection, capture, owner, evaluator):
    segment(capture, evaluator, [HEADER, Block(0, 150, 700, 1650, "article")], 3, kind=Kind.ALGORITHM, name="mine")
    segment(capture, evaluator, [HEADER], 9, kind=Kind.ALGORITHM, name="mine", version="2")
    assist(collection, "mine")
    assert suggestion(owner, capture, 8).json()["blocks"] == [HEADER.to_json()]
    trimmed, whole = map(Block.from_json, suggestion(owner, capture, 4).json()["blocks"])
    assert (trimmed, whole.area > ARTICLE.area) == (Block(0, 0, 1000, 150, "header"), True)


def test_a_page_with_no_layout_or_a_failing_segmenter_marks_nobody(collection, capture, owner, monkeypatch):
    assist(collection)
    assert "no layout" in suggestion(owner, capture).text
    monkeypatch.setattr(segmenters, "load_segmenter", lambda name: lambda layout, granularity: 1 / 0)
    answer = suggestion(owner, news_capture(collection))
    assert (answer.status_code, "vips failed on this page" in answer.text) == (400, True)
    assert not Assist.objects.exists()


def test_a_large_page_is_left_to_a_job_and_marks_only_once_it_is_given(collection, owner, monkeypatch):
    monkeypatch.setattr(page_weight, "LAYOUT_BYTES", 10)
    assist(collection)
    capture = news_capture(collection)
    assert suggestion(owner, capture).status_code == 202
    settle()
    assert not Assist.objects.exists()
    assert suggestion(owner, capture).json()["assisted_by"] == ["vips"]


def test_only_those_who_may_segment_get_them(private_collection, owner, outsider):
    assist(private_collection)
    capture = news_capture(private_collection)
    assert suggestion(outsider, capture).status_code == 404
    assert suggestion(owner, capture, 11).status_code == 400
    assist(private_collection, who_may_segment="nobody")
    assert suggestion(owner, capture).status_code == 403
