"""A run's mAP, and the rank of a segmenter that assisted the truth."""

import csv
import io
import json
import random
from dataclasses import replace

import pytest

from evaluation.models import Run
from pageseg.geometry import Block
from repository.takedown import set_taken_down
from segmentations.exchange.collection_export import ExportOptions, export_collection
from tests.support.coco_oracle import assert_as_pycocotools, results_for
from tests.support.evaluation import BOTTOM, HALVES, TOP, WHOLE, released, result, scored
from tests.support.site import api_as, pages_as, segment, settle


def get(address):
    return api_as().get(f"/api/v1/{address}")


def rows(address):
    return list(csv.DictReader(io.StringIO(get(address).text)))


@pytest.fixture
def export(collection, tmp_path):
    def read():
        options = ExportOptions(format="coco", release="v1")
        export_collection(collection, None, options, tmp_path / "coco.json", lambda pages, total: pages)
        return json.loads((tmp_path / "coco.json").read_bytes())

    return read


def noisy(chance):
    """With few confidences, so that pages tie. Some boxes pass the edge."""
    return [
        replace(block, x=chance.uniform(-60, 8), confidence=chance.choice([0.1, 0.6, 0.9]))
        for block in (*HALVES, *HALVES, Block(0, 100, 200, 200, "article"))
    ]


def test_it_is_that_of_pycocotools_on_each_edition(evaluator, admin, collection, captures, export):
    released(evaluator, collection)
    first, chance = export(), random.Random(1)
    results = results_for(first, {image["id"]: noisy(chance) for image in first["images"][1:]})
    run = Run.objects.get(pk=scored(evaluator, collection, results, release="v1")["id"])
    assert_as_pycocotools(run.summary.boxes, first, results)
    whole = run.summary.map

    set_taken_down(admin, captures[2].page, True)
    settle()
    run.refresh_from_db()
    second = export()
    left = {image["id"] for image in second["images"]}
    assert_as_pycocotools(run.summary.boxes, second, [each for each in results if each["image_id"] in left])
    assert get(f"runs/{run.pk}").json()["map"] == run.summary.map != whole
    assert get(f"runs/{run.pk}?edition=1").json()["map"] == whole

    set_taken_down(admin, captures[2].page, False)
    settle()
    assert get(f"runs/{run.pk}").json()["map"] == whole


def test_doubtful_blocks_count_for_map_alone_and_the_report_says_so(evaluator, collection, captures, export):
    released(evaluator, collection)
    coco, found = export(), [replace(TOP, confidence=0.87), replace(BOTTOM, confidence=0.12)]
    results = results_for(coco, {image["id"]: found for image in coco["images"]})
    run = scored(evaluator, collection, results, release="v1")
    top_alone = scored(evaluator, collection, [result(each.page.url, [TOP]) for each in captures], "top", release="v1")
    assert (run["map"], run["average_precision"], run["f1"]) == (1, {"article": 1, "header": 1}, top_alone["f1"])
    assert scored(evaluator, collection, results, "all", release="v1", min_confidence=0.1)["f1"] == 1

    report, page = (pages_as().get(f"/runs/{run['id']}/{rest}").text for rest in ("", f"pages/{captures[0].pk}/"))
    assert "confidence 0.25 or more" in report
    assert "Mean of labels: mAP" in report
    assert "Header 0.87" in page
    assert "Article 0.12" not in page
    assert [row["label"] for row in rows(f"runs/{run['id']}/tables/ap.csv")][:3] == [
        "article",
        "header",
        "mean of labels",
    ]
    assert r"Header & 1.000 & 1.000 & 1.000 & 4 \\" in get(f"runs/{run['id']}/tables/ap.tex").text
    assert next(row["map"] for row in rows("collections/news/algorithms.csv")) == "1.0"


def test_a_run_from_before_has_none_until_it_is_scored_again(evaluator, admin, collection, captures):
    run = Run.objects.get(pk=scored(evaluator, collection, [result(each.page.url) for each in captures])["id"])
    del run.figures["boxes"]
    run.save()
    for page in run.pages.all():
        del page.scores["boxes"]
        page.save()
    set_taken_down(admin, captures[0].page, True)
    settle()
    assert [get(f"runs/{run.pk}").json()[name] for name in ("f1", "map", "average_precision")] == [1, None, {}]
    assert "Score it again" in pages_as().get(run.get_absolute_url()).text
    assert rows(f"runs/{run.pk}/tables/ap.csv") == []
    pages_as(evaluator).post(f"{run.get_absolute_url()}again/")
    settle()
    assert Run.objects.latest("pk").summary.boxes.any_label.ap == 1


@pytest.mark.parametrize("release", ["", "v1"])
def test_an_assistant_has_no_rank_while_its_page_counts(evaluator, admin, owner, collection, captures, release):
    segment(captures[0], owner, HALVES, assisted_by=["helper"])
    settle()
    released(evaluator, collection)
    helper, other = (
        scored(evaluator, collection, [result(each.page.url, blocks) for each in captures], name, release=release)
        for name, blocks in (("helper", HALVES), ("other", WHOLE))
    )
    mark, board = "Assisted the ground truth of 1 of these 4 pages", "collections/news/algorithms"
    assert [(row["algorithm"], row["rank"], row["marks"]) for row in rows(f"{board}.csv")][:2] == [
        ("other", "1", ""),
        ("helper", "", mark),
    ]
    assert mark in get(f"{board}.tex").text
    assert mark in pages_as().get(f"/runs/{helper['id']}/").text
    for table in ("means", "levels", "ap", "pages"):
        assert "began from the blocks of helper" in get(f"runs/{helper['id']}/tables/{table}.csv").text
    assert "assisted the ground truth" in pages_as().get(f"/runs/{other['id']}/comparison/?with={helper['id']}").text

    set_taken_down(admin, captures[0].page, True)
    settle()
    assert [(row["run"]["algorithm"], row["rank"]) for row in get(board).json()["results"]] == [
        ("helper", 1),
        ("other", 2),
    ]
    if release:
        assert get(f"runs/{helper['id']}?edition=1").json()["assisted_on"] == 1
