import json
import random
from dataclasses import replace

import pytest

from pageseg.formats.exports import export
from pageseg.formats.records import REFERENCE, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.metrics.average_precision import box_precision, match_page
from pageseg.metrics.page_scores import PageScores, confident_blocks, score_page
from pageseg.metrics.summary import Summary, summarise
from pageseg.metrics.tables import Entry, ap_table, results_table
from pageseg.snapshot import Snapshot
from tests.support.coco_oracle import assert_as_pycocotools, coco_of, results_for

TOP, BOTTOM = Block(0, 0, 100, 50, "header"), Block(0, 50, 100, 50, "article")
LABELS = ("nav", "article", "teaser", None)


def random_box(chance, labels):
    """On a coarse grid, overlaps often tie, and fall exactly on a threshold."""
    step = chance.choice([10, 10, 0.1])
    return Block(*(chance.randint(least, 6) * step for least in (0, 0, 1, 1)), chance.choice(labels))


def random_page(chance):
    truth = [random_box(chance, LABELS) for _ in range(chance.choice([0, 1, 4, 12, 40]))]
    found = [random_box(chance, (*LABELS, "ad")) for _ in range(chance.choice([0, 0, 3, 20, 600]))]
    for block in truth * chance.randint(0, 2):
        shift = chance.choice([0, 0, 0.1, 0.25, 0.5, 1, chance.random() / 3])
        found.append(replace(block, x=block.x - chance.choice([0, 1]), width=block.width * (1 - shift)))
    chance.shuffle(found)
    return [replace(block, confidence=chance.choice([None, 0, 0.5, 0.9, chance.random()])) for block in found], truth


@pytest.mark.parametrize("seed", range(30))
def test_it_equals_pycocotools(seed):
    chance = random.Random(seed)
    pages = {image_id: random_page(chance) for image_id in chance.sample(range(1, 10**6), chance.randint(1, 6))}
    pages[10**15] = [TOP], [TOP, BOTTOM]
    boxes = box_precision(match_page(found, truth, image_id) for image_id, (found, truth) in pages.items())
    assert_as_pycocotools(boxes, *coco_of(pages))
    bare = {key: [[replace(block, label=None) for block in side] for side in page] for key, page in pages.items()}
    alone = box_precision(match_page(found, truth, image_id) for image_id, (found, truth) in bare.items())
    assert alone.mean == boxes.any_label


def test_equally_confident_blocks_go_by_their_image_id():
    def ap(right_id, wrong_id):
        return box_precision([match_page([TOP], [TOP], right_id), match_page([TOP], [], wrong_id)]).map

    assert (ap(1, 2), ap(2, 1)) == (1, 0.5)


def test_polygons_and_trees_count_as_in_the_export():
    corner = Block.from_polygons([[[(0, 0), (100, 0), (100, 20), (20, 20), (20, 50), (0, 50)]]], "header")
    truth = (Block(0, 0, 100, 100, "article"), corner, BOTTOM, Block(10, 60, 20, 20))
    found = [replace(TOP, confidence=0.3), replace(BOTTOM, height=40), Block(10, 60, 20, 14)]
    page = PageRecord("page", Snapshot(100, 100), capture="one", nested_blocks=True)
    coco = json.loads(export(page, SegmentationRecord(REFERENCE, "people", truth), "coco"))
    boxes = summarise([score_page(found, truth, 100, 100, nested=True)]).boxes
    assert_as_pycocotools(boxes, coco, results_for(coco, {coco["images"][0]["id"]: found}))
    assert boxes.labels["header"].ap == 1


def test_blocks_without_labels_are_still_judged_as_boxes():
    bare, labelled = (summarise([score_page([block], [TOP], 100, 100)]) for block in (replace(TOP, label=None), TOP))
    assert (bare.map, bare.boxes.any_label.ap) == (0, 1)
    assert "ignoring labels" in str(results_table([Entry("bare", bare), Entry("labelled", labelled)]))
    assert "ignoring labels" not in str(results_table([Entry("labelled", labelled)]))


def test_no_label_is_told_from_a_label_of_that_name():
    bare, named = replace(TOP, label=None), replace(BOTTOM, label="unlabelled")
    assert box_precision([match_page([bare], [bare])]).ap_by_label == {"unlabelled": 1}
    both = box_precision([match_page([bare], [bare, named])])
    assert both.ap_by_label == {"": 1, "unlabelled": 0}
    assert "No label" in str(ap_table(both, {}))


def test_doubtful_blocks_count_for_average_precision_alone():
    found = [replace(TOP, confidence=0.25), replace(BOTTOM, confidence=0.2)]
    scores = score_page(found, [TOP, BOTTOM], 100, 100, min_confidence=0.25)
    assert replace(scores, boxes=None) == replace(score_page([TOP], [TOP, BOTTOM], 100, 100), boxes=None)
    assert summarise([scores]).map == 1


def test_a_detectors_boxes_are_cut_at_the_edge():
    found = [Block(*box, "nav", confidence=0.5) for box in ((-5, 90, 20, 20), (100, 0, 9, 9), (5, 5, 0, 9))]
    assert confident_blocks(found, 0, 100, 100) == [Block(0, 90, 15, 10, "nav", confidence=0.5)]


@pytest.mark.parametrize("nested", [False, True])
def test_stored_scores_give_the_same_figures_and_earlier_ones_give_none(nested):
    pages = [score_page(found, [TOP, BOTTOM], 100, 100, nested=nested) for found in ([TOP], None)]
    stored = json.loads(json.dumps([page.to_json() for page in pages]))
    summary = summarise([*map(PageScores.from_json, stored)])
    assert summary.boxes == summarise(pages).boxes == Summary.from_json(json.loads(json.dumps(summary.to_json()))).boxes
    assert summary.map == pytest.approx(51 / 101 / 2)
    del stored[1]["boxes"]
    assert summarise([*map(PageScores.from_json, stored)]).map is None
