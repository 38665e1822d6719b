import json
import math
from dataclasses import replace

import pytest

from pageseg.errors import InputError
from pageseg.formats import folder, webis
from pageseg.formats.data_set_read import read_data_set
from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.records import REFERENCE, DataSet, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.metrics.experiment import Baseline, evaluate
from pageseg.snapshot import Snapshot
from tests.support.coco_oracle import assert_as_pycocotools, results_for
from tests.support.shapes import layout_of

TOP = Block(0, 0, 90, 30, "header")


@pytest.fixture
def data_set(tmp_path):
    for name, layout in {"laid-out": layout_of((5, 5, 9, 9, 20), width=90, height=90), "bare": None}.items():
        page = tmp_path / "pages" / name
        folder.write_capture(Snapshot(90, 90, layout=layout), page)
        (page / "ground-truth.json").write_bytes(webis.write(webis.WebisPage(name, 90, 90, {"people": [TOP]})))
    return tmp_path / "pages"


def test_a_folder_without_ground_truth_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"holds no ground-truth\.json"):
        evaluate({}, tmp_path)


def test_saved_results_hold_the_pages_that_were_not_left_out(data_set, tmp_path):
    results = evaluate({"mine": lambda page: [TOP] if page.layout else None}, data_set)
    results.save("mine", tmp_path / "mine.jsonl")
    (page,) = read_data_set(tmp_path / "mine.jsonl").pages
    assert (page.id, page.segmentations[0].name, page.segmentations[0].blocks) == ("laid-out", "mine", (TOP,))
    with pytest.raises(InputError, match="Choose one of: mine"):
        results.comparison("mine", "vips")


@pytest.mark.parametrize("result", [TOP, [(0, 0, 9, 9)], [Block(0, math.nan, 9, 9)], [replace(TOP, confidence=7)]])
def test_a_wrong_result_names_its_page_and_segmenter(data_set, result):
    with pytest.raises(InputError, match='bare, "mine": The segmenter gave'):
        evaluate({"mine": lambda page: result}, data_set)


def test_map_is_that_of_pycocotools_on_the_folders_export(tmp_path):
    truth = (SegmentationRecord(REFERENCE, "people", (TOP,)),)
    pages = [PageRecord(f"p{n}", Snapshot(90, 90, f"https://a.example/{n}", str(n)), truth) for n in range(12)]
    write_data_set(DataSet("pages", pages), "webis", tmp_path / "pages")
    write_data_set(read_data_set(tmp_path / "pages"), "coco", tmp_path / "coco.json")

    def found(title):
        return [replace(TOP, height=30 - 2 * int(title)), replace(TOP, y=50, confidence=0.1)]

    results = evaluate({"mine": lambda page: found(page.title)}, tmp_path / "pages")
    export = json.loads((tmp_path / "coco.json").read_bytes())
    detections = results_for(export, {image["id"]: found(image["title"]) for image in export["images"]})
    assert_as_pycocotools(results.summary("mine").boxes, export, detections)
    assert results.table().to_json()[0]["map"] == results.average_precision("mine").to_json()[0]["ap"]
    assert results.summary("mine").outcomes["false_alarms"] == 0


def test_a_segmenter_that_assisted_the_truth_is_marked(tmp_path):
    truth = SegmentationRecord(REFERENCE, "people", (TOP,), assisted_by=("vips",))
    write_data_set(DataSet("pages", [PageRecord("one", Snapshot(90, 90), (truth,))]), "webis", tmp_path / "pages")
    segmenters = {"old": Baseline("vips"), "VIPS v2": lambda page: [TOP], "mine": lambda page: [TOP]}
    rows = evaluate(segmenters, tmp_path / "pages").table().to_json()
    assert ["Assisted the ground truth of 1 of" in row["marks"] for row in rows] == [True, True, False]


def test_a_bad_file_names_its_page(data_set):
    (data_set / "bare" / "screenshot.png").write_text("no picture")
    with pytest.raises(InputError, match=r"bare: screenshot\.png"):
        evaluate({"vips": Baseline("vips")}, data_set)


def test_the_shipped_model_is_marked_on_its_training_pages_alone(data_set, shared_data):
    baselines = {"mob": Baseline("mob"), "vips": Baseline("vips")}
    assert "Trained" not in str(evaluate(baselines, data_set).table())
    table = evaluate(baselines, shared_data / "segmentation" / "www-un-org", "fine").table()
    assert [row["marks"] for row in table.to_json()] == ["Trained on 1 of these 1 pages", ""]
