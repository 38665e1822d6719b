"""The learners that judge candidates."""

from dataclasses import dataclass

from pageseg.learners.arrays import Floats
from pageseg.learners.boosted_trees import Settings, boost
from pageseg.learners.forest import Forest
from pageseg.learners.network import Network, averaged, fit_network
from pageseg.learners.threads import one_thread
from pageseg.segmenters.learned.description import Rows, Views

IS_BLOCK, IS_INSIDE, IS_OUTSIDE = PLACES = range(3)
"""What a level's classifier tells of a candidate: it is a block, it lies in one, or neither."""

_NETWORK_SAY = 1 / 3
# One network depends much on its seed.
_NETWORKS = 3


@dataclass(frozen=True)
class Judges:
    """Two learners of the same rows."""

    forest: Forest
    network: Network

    def probabilities(self, rows: Rows) -> Floats:
        return (1 - _NETWORK_SAY) * self.forest.probabilities(rows) + _NETWORK_SAY * self.network.probabilities(rows)


@dataclass(frozen=True)
class Classifier:
    """Judges for any layout, and more for layouts with cues. Where both apply, they are averaged."""

    boxes: Judges
    cues: Judges | None

    def probabilities(self, views: Views) -> Floats:
        by_boxes = self.boxes.probabilities(views.boxes)
        if self.cues is None or views.cues is None:
            return by_boxes
        return (by_boxes + self.cues.probabilities(views.cues)) / 2


def fit_judges(rows: Rows, targets: Floats, weights: Floats, settings: Settings, seed: int = 0) -> Judges:
    with one_thread():
        network = averaged(
            [fit_network(rows, targets, weights, _NETWORKS * seed + number) for number in range(_NETWORKS)]
        )
    return Judges(boost(rows, targets, weights, settings, seed), network)
