"""How well the segmenters match people's blocks. MoB's own is scored only on pages that it was not trained on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from statistics import mean

from benchmarks.reporting import report
from benchmarks.segmenter_corpus import GRANULARITY_OF, HALVES, AnnotatedPage, annotated_pages
from pageseg.boxes import areas, shared_areas
from pageseg.geometry import Block, edges_of
from pageseg.metrics.estimates import estimate
from pageseg.segmenters import segment
from pageseg.segmenters.learned import shipped_model
from pageseg.segmenters.learned.examples import TrainingPage, Truth, training_page
from pageseg.segmenters.learned.model_train import train

FOLDS = 8
OWN_TARGETS = {"coarse": 0.84, "fine": 0.70}
# The best of any reference in baselines.csv, less 0.03.
CLASSIC_TARGETS = {"coarse": 0.61, "fine": 0.42}
MATCH = 0.8

Outcome = tuple[str, str, float, list[bool]]
"""The view, the truth's name, a page's F1, and whether each matching block has the right label."""


def label_verdicts(blocks: Sequence[Block], truth: Sequence[Block]) -> Iterator[bool]:
    """For each block that matches a true one, whether it has that one's label."""
    ours, theirs = edges_of(blocks), edges_of(truth)
    common = shared_areas(ours[:, None], theirs)
    for block, overlaps in zip(blocks, common / (areas(ours)[:, None] + areas(theirs) - common), strict=True):
        if overlaps.max() >= MATCH:
            yield block.label == truth[overlaps.argmax()].label


def classics(pages: Sequence[AnnotatedPage]) -> None:
    for algorithm in ("vips", "bom"):
        results = {level: [segment(page.rendered, algorithm, level) for page in pages] for level in range(1, 10)}
        for truth, target in CLASSIC_TARGETS.items():
            means = {
                level: mean(page.f1(blocks, truth) for page, blocks in zip(pages, found, strict=True))
                for level, found in results.items()
            }
            best = max(means, key=means.__getitem__)
            report(f"{algorithm}, {truth}, at its best granularity ({best})", means[best], "F1", at_least=target)


def score_fold(training: Sequence[TrainingPage], held_out: Sequence[AnnotatedPage]) -> list[Outcome]:
    """The shipped model learned its landmarks from other pages."""
    model, outcomes = replace(train(training), landmarks=shipped_model().landmarks), []
    for page in held_out:
        for view, layout in (("with cues", page.rendered), ("boxes alone", page.boxes)):
            for truth, granularity in GRANULARITY_OF.items():
                blocks = segment(layout, model, granularity)
                outcomes.append((view, truth, page.f1(blocks, truth), list(label_verdicts(blocks, page.truths[truth]))))
    return outcomes


def cross_validate(pages: Sequence[AnnotatedPage]) -> None:
    prepared = [
        training_page(page.rendered, [Truth(blocks, series=name) for name, blocks in page.truths.items()])
        for page in pages
    ]
    trainings = ([page for number, page in enumerate(prepared) if number % FOLDS != fold] for fold in range(FOLDS))
    with ProcessPoolExecutor(FOLDS) as pool:
        folds = list(pool.map(score_fold, trainings, (pages[fold::FOLDS] for fold in range(FOLDS))))
    for half, part in HALVES.items():
        report_outcomes(half, [outcome for outcomes in folds[part] for outcome in outcomes])


def report_outcomes(half: str, outcomes: Sequence[Outcome]) -> None:
    scores: dict[tuple[str, str], list[float]] = defaultdict(list)
    verdicts: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for view, truth, score, right in outcomes:
        scores[view, truth].append(score)
        verdicts[view, truth] += right
    for (view, truth), values in scores.items():
        f1, labels = estimate(values), verdicts[view, truth]
        name = f"mob, {half}, {view}, {truth}"
        report(f"{name} (95%: {f1.low:.2f} to {f1.high:.2f})", f1.mean, "F1", at_least=OWN_TARGETS[truth])
        report(f"{name}, right labels of {len(labels)} matching", 100 * mean(labels), "%", at_least=75)


if __name__ == "__main__":
    corpus = annotated_pages()
    cross_validate(corpus)
    classics(corpus)
