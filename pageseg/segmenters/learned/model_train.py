"""Training a model. The same pages in the same order give the same model."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from pageseg.default_labels import DEFAULT_LABELS
from pageseg.errors import InputError
from pageseg.learners.arrays import Floats
from pageseg.learners.boosted_trees import Settings
from pageseg.segmenters.learned.description import Views
from pageseg.segmenters.learned.examples import Example, TrainingPage, levels_of
from pageseg.segmenters.learned.judges import IS_BLOCK, Classifier, Judges, fit_judges
from pageseg.segmenters.learned.landmark_train import MarkedPage, train_landmarks
from pageseg.segmenters.learned.model import Model
from pageseg.translation import gettext as _

LEAST_PAGES = 2
MOST_LABELS = 24
_LEVEL_SETTINGS = Settings(trees=160, rate=0.075)
_LABEL_SETTINGS = Settings(trees=120, rate=0.12, depth=5, damping=2)


def train(pages: Sequence[TrainingPage], on_step: Callable[[int, int], object] = lambda done, total: None) -> Model:
    useful = [page for page in pages if page.examples]
    if len(useful) < LEAST_PAGES:
        raise InputError(
            _(
                "Training needs %(least)s pages with a layout and ground truth whose blocks follow the page's "
                "elements, and there are %(count)s. Segment or import more pages."
            )
            % {"least": LEAST_PAGES, "count": len(useful)}
        )
    levels = levels_of([example for page in useful for example in page.examples])
    classifiers: dict[int, Classifier] = {}
    for level, examples in levels.items():
        on_step(len(classifiers), len(levels) + 1)
        classifiers[level] = _train_level(examples)
    on_step(len(levels), len(levels) + 1)
    uses = Counter(label for page in useful for example in page.examples for _, label, _ in example.labelled)
    labels = tuple(sorted(label for label, _ in uses.most_common(MOST_LABELS)))
    labeller = _train_labeller(levels, labels) if labels else None
    return Model(classifiers, labels, labeller, len(useful), frozenset().union(*(page.fingerprints for page in useful)))


def with_landmarks(model: Model, pages: Sequence[MarkedPage]) -> Model:
    """The model must have MoB's default labels, because it then gives those of the landmarks too."""
    if not set(model.labels) <= set(DEFAULT_LABELS):
        raise InputError("Landmarks have MoB's default labels, and the ground truth has others. Leave --landmarks out.")
    known = model.fingerprints.union(*(page.fingerprints for page in pages))
    return replace(model, landmarks=train_landmarks(pages), pages=model.pages + len(pages), fingerprints=known)


def _train_level(examples: Sequence[Example]) -> Classifier:
    # The damping is in units of one block's weight.
    blocks = sum(example.places[:, IS_BLOCK].sum() for example in examples)
    scale = blocks / sum(example.weights @ example.places[:, IS_BLOCK] for example in examples)
    return _fit([(example.views, example.places, example.weights * scale) for example in examples], _LEVEL_SETTINGS)


def _train_labeller(levels: dict[int, list[Example]], labels: tuple[str, ...]) -> Classifier:
    parts = []
    for level, examples in levels.items():
        for example in examples:
            if known := [entry for entry in example.labelled if entry[1] in labels]:
                indices, names, shares = zip(*known, strict=True)
                targets = np.eye(len(labels))[[labels.index(name) for name in names]]
                parts.append((example.views.of_blocks(np.array(indices), level), targets, np.array(shares)))
    return _fit(parts, _LABEL_SETTINGS)


def _fit(parts: Sequence[tuple[Views, Floats, Floats]], settings: Settings) -> Classifier:
    boxes = [(views.boxes, targets, weights) for views, targets, weights in parts]
    cues = [(views.cues, targets, weights) for views, targets, weights in parts if views.cues is not None]
    judges: list[Judges] = []
    # A few pages with cues among many without would make poor judges, with an equal say.
    for view in (boxes, cues) if 2 * len(cues) >= len(boxes) else (boxes,):
        rows, targets, weights = (np.concatenate(column) for column in zip(*view, strict=True))
        judges.append(fit_judges(rows, targets, weights, settings, seed=len(judges)))
    return Classifier(judges[0], judges[1] if len(judges) > 1 else None)
