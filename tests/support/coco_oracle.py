"""Average precision as pycocotools gives it."""

import copy

import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def coco_of(pages):
    """A COCO file and a list of results, from the found and the true blocks by image id."""
    names = sorted({block.label or "unlabelled" for page in pages.values() for side in page for block in side})
    export = {
        "images": [{"id": image_id} for image_id in pages],
        "categories": [{"id": number, "name": name} for number, name in enumerate(names, 1)],
    }
    true_boxes = results_for(export, {image_id: truth for image_id, (_found, truth) in pages.items()})
    export["annotations"] = [
        {**box, "id": number, "iscrowd": 0, "area": box["bbox"][2] * box["bbox"][3]}
        for number, box in enumerate(true_boxes, 1)
    ]
    return export, results_for(export, {image_id: found for image_id, (found, _truth) in pages.items()})


def results_for(export, blocks_by_image):
    categories = {category["name"]: category["id"] for category in export["categories"]}
    return [
        {
            "image_id": image_id,
            "category_id": categories[block.label or "unlabelled"],
            "bbox": [block.x, block.y, block.width, block.height],
            "score": 1 if block.confidence is None else block.confidence,
        }
        for image_id, blocks in blocks_by_image.items()
        for block in blocks
    ]


def assert_as_pycocotools(boxes, export, results):
    truth = COCO()
    truth.dataset = {"info": {}, **copy.deepcopy(export)}
    truth.createIndex()
    oracle = COCOeval(truth, truth.loadRes(copy.deepcopy(results)), "bbox")
    oracle.evaluate()
    oracle.accumulate()
    oracle.summarize()
    assert [boxes.map, boxes.mean.ap50, boxes.mean.ap75] == pytest.approx(oracle.stats[:3].tolist(), abs=1e-12)
    by_category = oracle.eval["precision"][:, :, :, 0, -1].mean(axis=(0, 1))
    by_name = {
        truth.cats[key]["name"]: ap for key, ap in zip(oracle.params.catIds, by_category, strict=True) if ap >= 0
    }
    assert boxes.ap_by_label == pytest.approx(by_name, abs=1e-12)
