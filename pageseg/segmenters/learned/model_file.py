"""A model's file: NumPy arrays and one JSON text in a zip. Reading it runs no code."""

import dataclasses
import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from pageseg.errors import InputError
from pageseg.granularity import GRANULARITIES
from pageseg.learners.forest import Forest
from pageseg.learners.network import Network
from pageseg.segmenters.learned.description import feature_names
from pageseg.segmenters.learned.model import PLACES, Classifier, Judges, Model

MAX_BYTES = 64 * 2**20
_FORMAT = 1
_FACTS = "model.json"


def write(model: Model) -> bytes:
    """The same model always gives the same bytes."""
    facts = {
        "format": _FORMAT,
        "features": feature_names(),
        "levels": list(model.levels),
        "labels": model.labels,
        "pages": model.pages,
        "fingerprints": sorted(model.fingerprints),
    }
    classifiers = {f"level-{level}": classifier for level, classifier in model.levels.items()}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_FACTS), json.dumps(facts), zipfile.ZIP_DEFLATED)
        for name, classifier in {**classifiers, "labeller": model.labeller}.items():
            for path, array in _arrays(name, classifier):
                content = io.BytesIO()
                np.save(content, array, allow_pickle=False)
                archive.writestr(zipfile.ZipInfo(path), content.getvalue(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read(data: bytes) -> Model:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise InputError(f"The model holds over {MAX_BYTES >> 20} MB. Give a file that `mob train` wrote.")
            return _read_model(json.loads(archive.read(_FACTS)), archive)
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        TypeError,
        ValueError,
        EOFError,
        MemoryError,
        RuntimeError,
    ) as error:
        raise InputError("The file is not a model, or is damaged. Give a file that `mob train` wrote.") from error


def version(data: bytes) -> str:
    """A short name that tells one model's file from another's."""
    return hashlib.sha256(data).hexdigest()[:8]


def _read_model(facts: Mapping[str, Any], archive: zipfile.ZipFile) -> Model:
    if facts["format"] != _FORMAT or tuple(map(tuple, facts["features"])) != feature_names():
        raise InputError("The model is from another version of MoB. Train it again with `mob train`.")
    if not facts["levels"] or not all(level in GRANULARITIES for level in facts["levels"]):
        raise ValueError("levels")
    labels = tuple(map(str, facts["labels"]))
    return Model(
        {level: _read_classifier(archive, f"level-{level}", 0, len(PLACES)) for level in sorted(facts["levels"])},
        labels,
        _read_classifier(archive, "labeller", 1, len(labels)) if labels else None,
        int(facts["pages"]),
        frozenset(facts["fingerprints"]),
    )


def _arrays(name: str, part: Any) -> Iterator[tuple[str, Any]]:
    """Each array of a nest of dataclasses, under the path of its fields."""
    if isinstance(part, np.ndarray):
        yield f"{name}.npy", part
    elif part is not None:
        for field in dataclasses.fields(part):
            yield from _arrays(f"{name}/{field.name}", getattr(part, field.name))


def _read_classifier(archive: zipfile.ZipFile, name: str, added_columns: int, classes: int) -> Classifier:
    def judges(view: str, features: Sequence[str]) -> Judges:
        forest = Forest(*_read_arrays(archive, f"{name}/{view}/forest", Forest))
        network = Network(*_read_arrays(archive, f"{name}/{view}/network", Network))
        if not all(learner.is_well_formed(len(features) + added_columns, classes) for learner in (forest, network)):
            raise ValueError(name)
        return Judges(forest, network)

    boxes, cues = feature_names()
    has_cues = any(path.startswith(f"{name}/cues/") for path in archive.namelist())
    return Classifier(judges("boxes", boxes), judges("cues", cues) if has_cues else None)


def _read_arrays(archive: zipfile.ZipFile, name: str, learner: type[Forest | Network]) -> list[Any]:
    contents = (archive.read(f"{name}/{field.name}.npy") for field in dataclasses.fields(learner))
    return [np.load(io.BytesIO(content), allow_pickle=False) for content in contents]
