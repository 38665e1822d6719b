"""Training a model from Python, and loading it again."""

import warnings
from pathlib import Path

from pageseg.extras import require_extra
from pageseg.learners.array_file import MAX_BYTES, naming_the_model_file
from pageseg.segmenters.learned import Model, model_file, model_train
from pageseg.segmenters.learned.data_sets import read_ground_truth
from pageseg.segmenters.learned.examples import training_page


def train(data_set: str | Path, out: str | Path, *, keep_labels: bool = False) -> Model:
    """As `mob train`. The model is a segmenter for `segment`, and a page that is left out gives a warning."""
    require_extra("training")
    truths = read_ground_truth(Path(data_set), lambda notice: warnings.warn(str(notice), stacklevel=4), keep_labels)
    Path(out).write_bytes(model_file.write(model_train.train([training_page(*page) for page in truths])))
    return load_model(out)


def load_model(path: str | Path) -> Model:
    with naming_the_model_file(path, "mob train"), Path(path).open("rb") as file:
        return model_file.read(file.read(MAX_BYTES))
