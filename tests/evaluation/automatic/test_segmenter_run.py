import json

import pytest

from evaluation.models import Run
from jobs.models import Job, State
from pageseg.formats import webis_pages
from pageseg.formats.records import ALGORITHM, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.snapshot import Snapshot
from segmentations.models import Kind, Segmentation
from tests.support.drawn_pages import demo_page
from tests.support.evaluation import released, scored
from tests.support.site import api_as, make_capture, pages_as, settle


def finished(user, address, **body):
    answer = api_as(user).post(f"/api/v1/{address}", body)
    assert answer.status_code == 202, answer.json()
    settle()
    job = api_as(user).get(f"/api/v1/jobs/{answer.json()['id']}").json()
    assert job["state"] == "done", job
    return job


def board(collection):
    return api_as().get(f"/api/v1/collections/{collection.slug}/algorithms").json()["results"]


def test_the_segmenters_are_listed(db):
    assert [entry["name"] for entry in api_as().get("/api/v1/segmenters").json()["results"]] == ["vips", "bom", "mob"]


def test_a_segmenters_blocks_are_stored_once_and_neither_vote_nor_reach_the_editor(collection, evaluator):
    capture = make_capture(collection, demo_page())
    address = f"/api/v1/captures/{capture.pk}"
    first, again = (api_as(evaluator).post(f"{address}/segment", {"granularity": 5}).json() for _ in range(2))
    settle()
    assert (first["kind"], first["name"], again["id"]) == ("algorithm", "mob", first["id"])
    assert api_as().get(f"{address}/best?granularity=5").json()["contributors"] == 0
    editor = pages_as(evaluator).get(f"/captures/{capture.pk}/edit/")
    assert editor.status_code == 200
    assert first["id"] not in editor.text


def test_the_vips_tree_is_served(collection):
    tree = api_as().get(f"/api/v1/captures/{make_capture(collection, demo_page()).pk}/vips-tree").json()["tree"]
    assert tree[0]["coherence"] < tree[-1]["coherence"]


def test_a_collection_is_segmented_and_entered_on_the_leaderboard(collection, evaluator, add_news):
    add_news(collection)
    make_capture(collection, demo_page())
    job = finished(evaluator, "collections/news/segment", algorithm="vips", granularity=8)
    assert (job["done"], job["total"], job["result"]["segmented"]) == (4, 4, 4)
    (standing,) = board(collection)
    assert (standing["rank"], standing["run"]["id"]) == (1, job["result"]["run"])
    assert standing["run"]["figures"]["pages"] == 3

    Job.objects.filter(pk=job["id"]).update(state=State.QUEUED)
    settle()
    assert (Run.objects.count(), Segmentation.objects.filter(kind=Kind.ALGORITHM).count()) == (1, 4)


def test_a_collection_without_ground_truth_is_only_segmented(collection, evaluator):
    make_capture(collection, demo_page())
    result = finished(evaluator, "collections/news/segment")["result"]
    assert (result["segmented"], result["run"]) == (1, None)
    assert "has a ground truth" in pages_as(evaluator).get(result["url"]).text


def test_a_model_is_marked_on_its_training_pages_and_ranked_on_others(collection, evaluator, add_news):
    add_news(collection, 6)
    released(evaluator, collection, test_percent=30)
    model = finished(evaluator, "collections/news/models", release="v1")["result"]["model"]
    finished(evaluator, "collections/news/segment", model=model, granularity=8)
    (standing,) = board(collection)
    assert (standing["rank"], standing["run"]["trained_on"]) == (None, 4)
    assert "Trained on 4 of these 6 pages" in pages_as().get("/collections/news/algorithms/").text

    finished(evaluator, "collections/news/segment", model=model, granularity=8, release="v1", split="test")
    (standing,) = board(collection)
    assert (standing["rank"], standing["run"]["trained_on"]) == (1, 0)
    assert standing["run"]["f1"] > 0.95


def test_a_models_results_are_marked_also_when_they_come_as_a_file_or_from_the_store(collection, evaluator, add_news):
    captures = add_news(collection)
    model = finished(evaluator, "collections/news/models")["result"]["model"]
    made = api_as(evaluator).post(f"/api/v1/captures/{captures[0].pk}/segment", {"model": model}).json()
    page = PageRecord(str(captures[0].pk), Snapshot(captures[0].width, captures[0].height))
    for version, marked in ((made["version"], 1), ("unknown", 0)):
        result = webis_pages.write(page, SegmentationRecord(ALGORITHM, "mob", (Block(0, 0, 9, 9),), 5, version))
        assert scored(evaluator, collection, [json.loads(result)], "renamed")["trained_on"] == marked
    api_as(evaluator).post("/api/v1/collections/news/runs", {"algorithm": "mob"})
    settle()
    assert Run.objects.get(algorithm="mob").trained_on == 3


def test_a_members_only_model_is_hidden_and_only_its_owner_deletes_it(
    private_collection, collection, admin, evaluator, add_news
):
    add_news(private_collection)
    model = finished(admin, "collections/secret/models")["result"]["model"]
    capture, stranger = make_capture(collection, demo_page()), api_as(evaluator)
    assert stranger.get(f"/api/v1/models/{model}/file").status_code == 404
    assert stranger.post(f"/api/v1/captures/{capture.pk}/segment", {"model": model}).status_code == 404
    private_collection.members.add(evaluator)
    assert stranger.get(f"/api/v1/models/{model}/file").getvalue().startswith(b"PK")
    assert stranger.delete(f"/api/v1/models/{model}").status_code == 403
    assert api_as(admin).delete(f"/api/v1/models/{model}").status_code == 204


@pytest.mark.parametrize(
    ("address", "body", "message"),
    [
        ("captures/{}/segment", {}, "no layout"),
        ("captures/{}/segment", {"algorithm": "heps"}, "Choose one of"),
        ("collections/news/segment", {}, "No page of this collection has a layout"),
        ("collections/news/models", {}, "has a ground truth"),
        ("collections/news/models", {"release": "v9"}, "no release"),
    ],
)
def test_refusals_name_their_cause(capture, evaluator, owner, address, body, message):
    address = f"/api/v1/{address.format(capture.pk)}"
    assert message in api_as(evaluator).post(address, body).json()["errors"][0]["message"]
    assert api_as(owner).post(address, body).status_code == 403
