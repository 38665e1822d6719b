"""The file of a segmenter's model."""

import hashlib
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

from pageseg.errors import InputError
from pageseg.granularity import GRANULARITIES
from pageseg.learners.array_file import read_arrays, read_part, write_arrays
from pageseg.learners.forest import Forest
from pageseg.learners.network import Network
from pageseg.segmenters.learned.description import feature_names
from pageseg.segmenters.learned.model import PLACES, Classifier, Judges, Model

_FORMAT = 1


def write(model: Model) -> bytes:
    facts = {
        "format": _FORMAT,
        "features": feature_names(),
        "levels": list(model.levels),
        "labels": model.labels,
        "pages": model.pages,
        "fingerprints": sorted(model.fingerprints),
    }
    classifiers = {f"level-{level}": classifier for level, classifier in model.levels.items()}
    return write_arrays(facts, {**classifiers, "labeller": model.labeller})


def read(data: bytes) -> Model:
    return read_arrays(data, _read_model, "mob train")


def version(data: bytes) -> str:
    """A short name that tells one model's file from another's."""
    return hashlib.sha256(data).hexdigest()[:8]


def _read_model(facts: Mapping[str, Any], archive: zipfile.ZipFile) -> Model:
    if "kind" in facts:
        raise InputError("The model finds main text, and does not segment. Use it with `mob template strip --model`.")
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


def _read_classifier(archive: zipfile.ZipFile, name: str, added_columns: int, classes: int) -> Classifier:
    def judges(view: str, features: Sequence[str]) -> Judges:
        forest = read_part(archive, f"{name}/{view}/forest", Forest)
        network = read_part(archive, f"{name}/{view}/network", Network)
        if not all(learner.is_well_formed(len(features) + added_columns, classes) for learner in (forest, network)):
            raise ValueError(name)
        return Judges(forest, network)

    boxes, cues = feature_names()
    has_cues = any(path.startswith(f"{name}/cues/") for path in archive.namelist())
    return Classifier(judges("boxes", boxes), judges("cues", cues) if has_cues else None)
