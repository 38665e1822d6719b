"""The file of a segmenter's model."""

import hashlib
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np

from pageseg.errors import InputError
from pageseg.granularity import GRANULARITIES
from pageseg.learners.array_file import read_array, read_arrays, read_part, write_arrays
from pageseg.learners.forest import Forest
from pageseg.learners.network import Network
from pageseg.segmenters.learned.description import feature_names
from pageseg.segmenters.learned.flat_model import FlatModel
from pageseg.segmenters.learned.judges import PLACES, Classifier, Judges
from pageseg.segmenters.learned.landmarks import LANDMARKS, LandmarkJudges, column_count
from pageseg.segmenters.learned.model import Model
from pageseg.segmenters.learned.word_odds import BUCKETS

_FORMATS = {1: FlatModel, 2: Model}
_WORDS = "landmarks/words.npy"


def write(model: Model) -> bytes:
    facts = {
        "format": next(number for number, kind in _FORMATS.items() if type(model) is kind),
        "features": feature_names(),
        "levels": list(model.levels),
        "labels": model.labels,
        "pages": model.pages,
        "fingerprints": sorted(model.fingerprints),
    }
    classifiers = {f"level-{level}": classifier for level, classifier in model.levels.items()}
    return write_arrays(facts, {**classifiers, "labeller": model.labeller, "landmarks": model.landmarks})


def read(data: bytes) -> Model:
    return read_arrays(data, _read_model, "mob train")


def version(data: bytes) -> str:
    """A short name that tells one model's file from another's."""
    return hashlib.sha256(data).hexdigest()[:8]


def _read_model(facts: Mapping[str, Any], archive: zipfile.ZipFile) -> Model:
    if "kind" in facts:
        raise InputError("The model finds main text, and does not segment. Use it with `mob template strip --model`.")
    if facts["format"] not in _FORMATS or tuple(map(tuple, facts["features"])) != feature_names():
        raise InputError("The model is from another version of MoB. Train it again with `mob train`.")
    if not facts["levels"] or not all(level in GRANULARITIES for level in facts["levels"]):
        raise ValueError("levels")
    labels = tuple(map(str, facts["labels"]))
    return _FORMATS[facts["format"]](
        {level: _read_classifier(archive, f"level-{level}", 0, len(PLACES)) for level in sorted(facts["levels"])},
        labels,
        _read_classifier(archive, "labeller", 1, len(labels)) if labels else None,
        int(facts["pages"]),
        frozenset(facts["fingerprints"]),
        _read_landmarks(archive) if _WORDS in archive.namelist() else None,
    )


def _read_classifier(archive: zipfile.ZipFile, name: str, added_columns: int, classes: int) -> Classifier:
    boxes, cues = (len(names) + added_columns for names in feature_names())
    has_cues = any(path.startswith(f"{name}/cues/") for path in archive.namelist())
    return Classifier(
        _read_judges(archive, f"{name}/boxes", boxes, classes),
        _read_judges(archive, f"{name}/cues", cues, classes) if has_cues else None,
    )


def _read_landmarks(archive: zipfile.ZipFile) -> LandmarkJudges:
    words = read_array(archive, _WORDS)
    if words.shape != (BUCKETS, len(LANDMARKS)) or words.dtype != np.float16 or not np.isfinite(words).all():
        raise ValueError(_WORDS)
    return LandmarkJudges(words, *(_read_judges(archive, f"landmarks/{name}", column_count(), 2) for name in LANDMARKS))


def _read_judges(archive: zipfile.ZipFile, name: str, columns: int, classes: int) -> Judges:
    forest, network = read_part(archive, f"{name}/forest", Forest), read_part(archive, f"{name}/network", Network)
    if not all(learner.is_well_formed(columns, classes) for learner in (forest, network)):
        raise ValueError(name)
    return Judges(forest, network)
