"""Learning the crowd by expectation-maximisation: blocks from the people, then the people from the blocks."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pageseg.consensus.weighted.block_model import BlockModel
from pageseg.consensus.weighted.crowd import Crowd, Person
from pageseg.consensus.weighted.evidence import Evidence, Numbers
from pageseg.consensus.weighted.label_model import LabelModel, LabelOptions
from pageseg.consensus.weighted.poll import UNKNOWN, Poll

_MOST_ROUNDS = 50
_CONFUSION_ROUNDS = 3
_SETTLED = 1e-3
# Far above the rounding noise of a sum, so that the order of the pages does not show in the result.
_DIGITS = 6


def learn(polls: Iterable[Poll]) -> Crowd:
    """It reads the polls once, and keeps only their votes. A lone person's page teaches only with a reference."""
    telling = (poll.without_spare() for poll in polls if len(poll.people) > 1 or (poll.answers != UNKNOWN).any())
    evidence = Evidence.of(telling, with_answers=True)
    if evidence is None:
        return Crowd()
    blocks = _fit_blocks(evidence)
    options = LabelOptions(evidence)
    labels = _fit_labels(options, blocks.chances(evidence))
    confusions = _confusions(options, labels)
    pages = np.bincount(evidence.seat_person).tolist()
    least = 10**-_DIGITS
    figures = np.column_stack((blocks.recall, blocks.strays, labels.accuracy)).round(_DIGITS)
    figures = figures.clip(least, (1 - least, np.inf, 1 - least))
    people = {
        name: Person(recall, strays, accuracy, confusions[index], pages[index])
        for index, (name, (recall, strays, accuracy)) in enumerate(zip(evidence.people, figures.tolist(), strict=True))
    }
    mean_recall = float(blocks.recall[evidence.seat_person].mean())
    return Crowd(people, round(blocks.coincidence, _DIGITS), labels.label_count, round(mean_recall, _DIGITS))


def _fit_blocks(evidence: Evidence) -> BlockModel:
    model = BlockModel.of(Crowd(), evidence)
    for _ in range(_MOST_ROUNDS):
        earlier, model = model, model.refitted(evidence, model.chances(evidence))
        if _is_settled(earlier.recall, model.recall) and _is_settled(earlier.strays, model.strays):
            break
    return model


def _fit_labels(options: LabelOptions, block_chances: Numbers) -> LabelModel:
    """Accuracy first. Where pages have two people, confusions alone could explain either of them as the right one."""
    model = LabelModel.of(Crowd(), options)
    for _ in range(_MOST_ROUNDS):
        earlier, model = model, replace(model, accuracy=model.refitted(options, block_chances).accuracy)
        if _is_settled(earlier.accuracy, model.accuracy):
            break
    for _ in range(_CONFUSION_ROUNDS):
        model = model.refitted(options, block_chances)
    return model


def _is_settled(earlier: Numbers, later: Numbers) -> bool:
    return bool(np.abs(later - earlier).max(initial=0) < _SETTLED)


def _confusions(options: LabelOptions, model: LabelModel) -> dict[int, dict[str, dict[str, float]]]:
    labels = options.evidence.labels
    confusions: dict[int, dict[str, dict[str, float]]] = defaultdict(dict)
    cells = np.column_stack((options.cell_person, options.cell_true, options.cell_given)).tolist()
    for (person, true, given), count in zip(cells, model.cell_counts.round(2).tolist(), strict=True):
        if count:
            confusions[person].setdefault(labels[true], {})[labels[given]] = count
    return confusions
