"""Recognising the segmenter that assisted a ground truth."""

import pytest

from evaluation.assistance import assisted
from evaluation.models import Run
from pageseg import segmenters
from tests.support.evaluation import HALVES, drawn_capture, released, result, scored
from tests.support.site import segment

SHIPPED = segmenters.algorithm_version("mob")


@pytest.fixture
def page(collection, owner):
    return segment(drawn_capture(collection, "https://a.example/"), owner, HALVES, assisted_by=["mob"]).capture


@pytest.mark.parametrize(
    ("algorithm", "version", "author", "expected"),
    [
        ("MoB", "7", "mine", 1),
        ("other", "", "mob.1a2b3c4d.g5", 1),
        ("other", SHIPPED, "mine", 1),
        ("other", "1", "mine", 0),
    ],
)
def test_a_run_is_known_by_its_name_its_model_or_its_file(
    page, collection, evaluator, algorithm, version, author, expected
):
    sent = result(page.pk)
    sent["segmentations"] = {author: sent["segmentations"]["mine"]}
    run = Run.objects.get(pk=scored(evaluator, collection, [sent], algorithm, version=version)["id"])
    assert (assisted(run, ["mob"]), assisted(run, ["vips"])) == (expected, False)
    assert run.assisted_on == expected


def test_a_release_keeps_the_mark_for_its_runs(page, collection, evaluator):
    assert released(evaluator, collection)["assisted_by"] == {"mob": 1}
    run = scored(evaluator, collection, [result(page.pk)], "mob", release="v1")
    assert Run.objects.get(pk=run["id"]).assisted_on == 1
