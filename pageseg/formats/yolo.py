"""The folder that Ultralytics' YOLO trains on: `data.yaml`, and `images/` and `labels/` by split."""

from collections.abc import Callable
from typing import Any

import yaml

from pageseg.formats.destination import Destination
from pageseg.formats.json_text import json_bytes
from pageseg.formats.records import DataSet
from pageseg.formats.training_set import Sample, TrainingSet
from pageseg.splits import TEST, TRAIN

_WITH_TEST = "# val is the test pages, so best.pt is chosen on them. To report a score on them, take last.pt.\n"
_WITHOUT_TEST = "# There are no test pages. val is the training pages, so its scores say nothing about other pages.\n"


def write_data_set(
    data_set: DataSet, destination: Destination, tile_height: int | None, on_notice: Callable[[str], object]
) -> None:
    samples = TrainingSet(data_set, tile_height, on_notice)
    with destination.document("images.jsonl") as listing:
        for sample in samples:
            picture = f"images/{sample.split}/{sample.stem}.png"
            destination.add(picture, sample.png)
            destination.add(f"labels/{sample.split}/{sample.stem}.txt", _labels(sample, samples).encode())
            listing.write(json_bytes({"file_name": picture, "split": sample.split, **sample.facts}) + b"\n")
    destination.add("data.yaml", _description(samples).encode())


def _labels(sample: Sample, samples: TrainingSet) -> str:
    """Eight decimals keep a thousandth of a pixel on the tallest page."""
    width, height = sample.facts["width"], sample.facts["height"]
    return "".join(
        f"{samples.categories.class_of(box.label)} {(box.x + box.width / 2) / width:.8f} "
        f"{(box.y + box.height / 2) / height:.8f} {box.width / width:.8f} {box.height / height:.8f}\n"
        for box in sample.boxes
    )


def _description(samples: TrainingSet) -> str:
    """It has no `path`, so ultralytics looks beside the file, wherever that has been moved."""
    held_out = {"val": f"images/{TEST}", "test": f"images/{TEST}"} if samples.pages[TEST] else {}
    data: dict[str, Any] = {"train": f"images/{TRAIN}", "val": f"images/{TRAIN}", **held_out}
    data["names"] = dict(enumerate(samples.categories.names()[1:]))
    if samples.assisted:
        data["assisted_by"] = dict(sorted(samples.assisted.items()))
    return (_WITH_TEST if held_out else _WITHOUT_TEST) + yaml.safe_dump(data, sort_keys=False, allow_unicode=True)
