import csv
import io
import zipfile

import pytest

from evaluation.models import RunPage
from pageseg.geometry import Block
from pageseg.metrics.experiment import evaluate
from pageseg.nesting import depth
from repository.models import Collection
from segmentations.models import Segmentation
from tests.support.drawn_pages import demo_page
from tests.support.evaluation import HALVES, WHOLE, drawn_capture, released, result, scored
from tests.support.site import api_as, make_capture, pages_as, segment, settle

TREE = (*WHOLE, *HALVES)


@pytest.fixture
def capture(collection, owner, teammate, outsider):
    Collection.objects.update(nested_blocks=True)
    collection.refresh_from_db()
    capture = drawn_capture(collection, "https://a.example/")
    for person, blocks in ((owner, TREE), (teammate, TREE), (outsider, WHOLE)):
        segment(capture, person, blocks)
    settle()
    return capture


def rows(path):
    return list(csv.DictReader(io.StringIO(api_as().get(f"/api/v1/{path}.csv").text)))


def test_runs_are_scored_at_each_level_and_ranked_by_the_mean(evaluator, collection, capture):
    flat = scored(evaluator, collection, [result(capture.pk, WHOLE)], "flat")
    tree = scored(evaluator, collection, [result(capture.pk, TREE)], "tree")
    assert (flat["f1"], tree["f1"]) == (pytest.approx(5 / 6), 1)
    assert [level["means"]["chars"]["precision"]["mean"] for level in flat["figures"]["levels"]] == [1, 0.5]
    levels = [(float(row["overall F1"]), float(row["people's f1"])) for row in rows(f"runs/{flat['id']}/tables/levels")]
    assert levels == [(1, 1), pytest.approx((2 / 3, 7 / 9))]
    board = rows("collections/news/algorithms")
    assert [(row["algorithm"], row["rank"], row["level-2 F1"][:4]) for row in board[:2]] == [
        ("tree", "1", "1.0"),
        ("flat", "2", "0.66"),
    ]
    assert "Level 2 &" in api_as().get(f"/api/v1/runs/{flat['id']}/tables/means.tex").text
    run = f"/runs/{flat['id']}/"
    for address in (run, f"{run}pages/", f"{run}pages/{capture.pk}/", "/collections/news/agreement/"):
        assert "Level 2" in pages_as().get(address).text, address


def test_a_release_stays_nested_on_the_site_and_on_disk(evaluator, collection, capture, tmp_path):
    assert released(evaluator, collection)["nested_blocks"]
    Collection.objects.update(nested_blocks=False)
    assert scored(evaluator, collection, [result(capture.pk, WHOLE)], release="v1")["f1"] == pytest.approx(5 / 6)
    download = api_as(evaluator).get("/api/v1/collections/news/releases/v1/download")
    zipfile.ZipFile(io.BytesIO(b"".join(download.streaming_content))).extractall(tmp_path / "release")
    summary = evaluate({"mine": lambda page: WHOLE}, tmp_path / "release").summary("mine")
    assert summary.means["overall"]["f1"].mean == pytest.approx(5 / 6)


def test_against_a_flat_release_a_tree_gives_its_top_level_from_every_source(evaluator, collection, owner):
    capture, address = make_capture(collection, demo_page()), "/api/v1/collections/news"
    segment(capture, owner, WHOLE)
    settle()
    released(evaluator, collection)
    Collection.objects.update(nested_blocks=True)
    api_as(evaluator).post(f"{address}/segment", {"algorithm": "mob", "granularity": 8, "release": "v1"})
    settle()
    tree = Segmentation.objects.get(name="mob").as_blocks()
    api_as(evaluator).post(f"{address}/runs", {"algorithm": "mob", "release": "v1"})
    sent = result(capture.pk, tree, (capture.width, capture.height)) | {"mob": {"page": {"nested_blocks": True}}}
    scored(evaluator, collection, [sent], release="v1")
    candidates = [list(map(Block.from_json, page.candidate)) for page in RunPage.objects.all()]
    assert (depth(tree) > 1, list(map(depth, candidates))) == (True, [1, 1, 1])
