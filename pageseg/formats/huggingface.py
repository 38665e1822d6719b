"""A Hugging Face image folder: for each split its pictures and their `metadata.parquet`, and a data set card."""

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from typing import IO, Any

from pageseg.errors import InputError
from pageseg.extras import require_extra
from pageseg.formats.destination import Destination
from pageseg.formats.fields import storable
from pageseg.formats.huggingface_card import card
from pageseg.formats.json_text import json_bytes
from pageseg.formats.records import DataSet
from pageseg.formats.training_set import Sample, TrainingSet


def write_data_set(
    data_set: DataSet, destination: Destination, tile_height: int | None, on_notice: Callable[[str], object]
) -> None:
    require_extra("parquet", InputError)
    samples = TrainingSet(data_set, tile_height, on_notice)
    with ExitStack() as stack:
        # The table's schema names every label, and those are known only at the end.
        rows: dict[str, IO[bytes]] = {}
        first_id = 1
        for sample in samples:
            if sample.split not in rows:
                rows[sample.split] = stack.enter_context(tempfile.TemporaryFile())
            destination.add(f"{sample.split}/{sample.stem}.png", sample.png)
            rows[sample.split].write(json_bytes(_storable(_row(sample, samples, first_id))) + b"\n")
            first_id += len(sample.boxes)
        # The door to PyArrow.
        table = import_module("pageseg.formats.huggingface_table")
        for split, lines in rows.items():
            lines.seek(0)
            with destination.document(f"{split}/metadata.parquet") as file:
                table.write(lines, _storable(samples.categories.names()), file)
    destination.add("README.md", storable(card(samples)).encode())


def _row(sample: Sample, samples: TrainingSet, first_id: int) -> dict[str, Any]:
    boxes, name = sample.boxes, f"{sample.stem}.png"
    objects = {
        "id": list(range(first_id, first_id + len(boxes))),
        "area": [box.area for box in boxes],
        "bbox": [[box.x, box.y, box.width, box.height] for box in boxes],
        "category": [samples.categories.id_of(box.label) for box in boxes],
        "text": sample.texts,
    }
    return {"file_name": name, "objects": objects, **sample.facts}


def _storable(value: Any) -> Any:
    """Arrow holds no half of a surrogate pair."""
    if isinstance(value, dict):
        return {key: _storable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_storable(inner) for inner in value]
    return storable(value) if isinstance(value, str) else value
