"""How well MoB's segmenter finds the header, footer, navigation and sidebar that a page's author had marked.

python -m benchmarks.segmenter_landmarks [MODEL]
"""

import sys
from statistics import mean

import numpy as np

from benchmarks.reporting import report
from benchmarks.segmenter_corpus import HALVES, LandmarkPage, landmark_pages
from pageseg.geometry import edges_of
from pageseg.metrics.estimates import estimate
from pageseg.segmenters.learned import Model, shipped_model
from pageseg.segmenters.learned.own_model import load_model

GRANULARITY_OF = {"header": 8, "footer": 8, "nav": 3, "aside": 3}


def scores(model: Model, page: LandmarkPage) -> dict[str, float]:
    """For each label that the author used, the F1 of the characters whose centres lie in blocks with that label."""
    centres = np.array([(text["x"] + text["width"] / 2, text["y"] + text["height"] / 2) for text in page.texts])
    characters = np.array([text["characters"] for text in page.texts])
    cuts = model.at_granularities(page.layout, list(GRANULARITY_OF.values()))
    found = {}
    for label, cut in zip(GRANULARITY_OF, cuts, strict=True):
        if (is_true := np.array([label in text["labels"] for text in page.texts])).any():
            edges = edges_of(block for block in cut if block.label == label)
            is_given = np.all((centres[:, None] >= edges[:, :2]) & (centres[:, None] <= edges[:, 2:]), 2).sum(1) > 0
            found[label] = float(2 * characters @ (is_given & is_true) / (characters @ is_given + characters @ is_true))
    return found


def main(model: Model) -> None:
    pages = landmark_pages()
    for half, part in HALVES.items():
        results = [scores(model, page) for page in pages[part]]
        f1 = estimate([value for result in results for value in result.values()])
        report(f"{half}, {len(results)} pages (95%: {f1.low:.2f} to {f1.high:.2f})", f1.mean, "F1", at_least=0.8)
        for label in GRANULARITY_OF:
            values = [result[label] for result in results if label in result]
            report(f"{half}, {label}, {len(values)} pages", mean(values), "F1")


if __name__ == "__main__":
    main(load_model(sys.argv[1]) if sys.argv[1:] else shipped_model())
