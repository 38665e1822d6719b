"""From `mob export` to `mob runs add`."""

import json
import random

import pytest
from click.testing import CliRunner
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from mob.cli import main
from repository.models import Collection
from tests.support.block_trees import random_tree
from tests.support.site import make_capture, png, segment, settle


def mob(*arguments):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def score(path):
    return json.loads(mob("runs", "add", "news", path, "--algorithm", path.name, "--release", "v1", "--format", "json"))


@pytest.fixture
def release(collection, owner):
    Collection.objects.update(nested_blocks=True)
    collection.refresh_from_db()
    chance = random.Random(22)
    for number, height in enumerate((250, 777, 1301)):
        capture = make_capture(
            collection, url=f"https://site{number}.example/", width=90, height=height, screenshot=png(90, height)
        )
        segment(capture, owner, random_tree(chance, (0, 0, 90, height), 2))
    settle()
    mob("releases", "add", "news", "v1")


def test_the_export_s_own_labels_are_a_perfect_detector_with_and_without_tiles(release, tmp_path):
    for form, tiles in (("yolo", ()), ("yolo", ("--tile-height", 256)), ("coco", ("--tile-height", 300))):
        out = tmp_path / f"{form}{len(tiles)}"
        mob("export", "news", "--format", form, "--release", "v1", *tiles, "--out", out)
        run = score(out)
        assert (run["map"], run["f1"]) == (pytest.approx(1), pytest.approx(1))
        assert len(run["figures"]["levels"]) > 1


def test_a_list_of_results_gets_the_map_that_pycocotools_gives(release, tmp_path):
    mob("export", "news", "--format", "coco", "--release", "v1", "--out", tmp_path / "coco")
    truth, chance = COCO(tmp_path / "coco/coco.json"), random.Random(1)
    results = [
        {
            "image_id": each["image_id"],
            "category_id": each["category_id"],
            "bbox": [x + chance.gauss(0, 3), y + chance.gauss(0, 3), width * chance.choice([0, 1, 1.1]), height],
            "score": chance.choice([0.01, 0.5, 0.9]),
        }
        for each in truth.dataset["annotations"] * 2
        for x, y, width, height in [each["bbox"]]
    ]
    chance.shuffle(results)
    (tmp_path / "results.json").write_text(json.dumps(results))
    expected = COCOeval(truth, truth.loadRes(results), "bbox")
    expected.evaluate()
    expected.accumulate()
    expected.summarize()
    assert 0.05 < score(tmp_path / "results.json")["map"] == pytest.approx(expected.stats[0], abs=1e-12)
