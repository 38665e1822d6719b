"""ultralytics and datasets load MoB's exports."""

import shutil
from dataclasses import replace

import pytest

from pageseg.formats.data_set_write import write_data_set
from pageseg.formats.image_ids import id_in_name
from pageseg.formats.records import DataSet, LabelRecord
from pageseg.geometry import Block
from tests.support.detector_readers import run_reader
from tests.support.training_pages import training_page

pytestmark = pytest.mark.services

LABELS = [LabelRecord("no", number=14), LabelRecord("menú: [é]", number=16)]
TRAINING = [
    training_page("my-test", 500, [Block(-5, 100, 100, 150, "menú: [é]")], assisted_by=("vips",)),
    training_page("2026-01-05", blocks=[Block(0, 0, 200, 50, "header"), Block(0, 50, 200, 100)]),
]
# Every list of this split is empty.
EMPTY = training_page("train", blocks=[], split="test")

ULTRALYTICS = """
from ultralytics.data.dataset import YOLODataset
from ultralytics.data.utils import check_det_dataset
result = []
for path in sys.argv[1:]:
    data = check_det_dataset(path, autodownload=False)
    found = {"names": list(data["names"].values())}
    for split in ("train", "val"):
        scanned = YOLODataset(data[split], data=data, imgsz=64, augment=False)
        assert all(scanned[index]["img"].shape == (3, 64, 64) for index in range(len(scanned)))
        found[split] = [
            [each["im_file"], each["shape"], each["cls"].ravel().tolist(), each["bboxes"].ravel().tolist()]
            for each in scanned.labels
        ]
    result.append(found)
"""
DATASETS = """
from datasets import load_dataset
result = []
for path in sys.argv[1:]:
    for loaded in (load_dataset(path), load_dataset("imagefolder", data_dir=path)):
        found = {name: [{**row, "image": row["image"].size} for row in split] for name, split in loaded.items()}
        result.append([found, next(iter(loaded.values())).features["objects"]["category"].feature.names])
"""


def exported(folder, name, pages):
    """Zipped, and unpacked at another place."""
    write_data_set(DataSet("news: #1", pages, LABELS), name, folder.with_suffix(".zip"), tile_height=320)
    shutil.unpack_archive(folder.with_suffix(".zip"), folder)
    return folder


def test_ultralytics_finds_every_picture_and_box(tmp_path):
    both = exported(tmp_path / "a b/both", "yolo", [*TRAINING, training_page("held-out", split="test"), EMPTY])
    alone = exported(tmp_path / "images/alone", "yolo", TRAINING)
    found, without_test = run_reader(
        ULTRALYTICS, tmp_path / "elsewhere", both / "data.yaml", "../images/alone/data.yaml"
    )
    assert found["names"][12:] == ["unlabelled", "no", "unused-15", "menú: [é]"]
    assert all(id_in_name(name) for name, *_ in found["train"])
    assert [rest for _name, *rest in found["train"]] == [
        [[200, 200], [0, 12], pytest.approx([0.5, 0.125, 1, 0.25, 0.5, 0.5, 1, 0.5])],
        [[320, 200], [15], pytest.approx([47.5 / 200, 175 / 320, 95 / 200, 150 / 320])],
        [[220, 200], [], []],
    ]
    assert [classes for _name, _shape, classes, _boxes in found["val"]] == [[0, 2], []]
    assert [name for name, *_ in without_test["val"]] == sorted(map(str, alone.glob("images/train/*")))


def test_datasets_gives_images_boxes_labels_and_texts(tmp_path):
    bare = replace(EMPTY, snapshot=replace(EMPTY.snapshot, layout=None, title="\ud800", url=""))
    sets = {"both": [*TRAINING, bare], "one": TRAINING, "other": [EMPTY]}
    folders = [exported(tmp_path / name, "huggingface", pages) for name, pages in sets.items()]
    results = run_reader(DATASETS, tmp_path / "elsewhere", *folders)
    assert results[::2] == results[1::2]
    assert [list(found) for found, _names in results[::2]] == [["train", "test"], ["train"], ["test"]]
    found, names = results[0]
    upper, lower, short = found["train"]
    assert (upper["image"], upper["assisted_by"], lower["top"], short["title"]) == (
        [200, 320],
        ["vips"],
        280,
        "2026-01-05",
    )
    assert upper["objects"] == {
        "id": [1],
        "area": [14250],
        "bbox": [[0, 100, 95, 150]],
        "category": [16],
        "text": ["y100 y150 y200"],
    }
    assert [names[each] for row in (upper, short) for each in row["objects"]["category"]] == [
        "menú: [é]",
        "header",
        "unlabelled",
    ]
    assert lower["objects"]["bbox"] == found["test"][0]["objects"]["text"] == []
    assert [each.name for each in (folders[0] / "test").glob("*.png")] == [f"train_{found['test'][0]['image_id']}.png"]
