"""Scoring segmenters on a folder of pages, from a script or a notebook."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pageseg.errors import InputError
from pageseg.formats import folder
from pageseg.geometry import Block
from pageseg.metrics.page_files import read_page_files
from pageseg.metrics.page_scores import PageScores, score_page
from pageseg.metrics.summary import Summary, compare, summarise
from pageseg.metrics.tables import Table, comparison_table, results_table
from pageseg.snapshot import Snapshot

TRUTH_FILE = "ground-truth.json"

Segmenter = Callable[[Snapshot], Iterable[Block] | None]
"""Gives a page's blocks, or None to leave the page out, which counts as 0."""


@dataclass(frozen=True)
class Results:
    scores: Mapping[str, Mapping[str, PageScores]]
    """By segmenter and page."""

    def summary(self, segmenter: str) -> Summary:
        return summarise(list(self.scores[segmenter].values()))

    def table(self) -> Table:
        return results_table((name, self.summary(name)) for name in self.scores)

    def comparison(self, first: str, second: str) -> Table:
        return comparison_table(compare(self.scores[first], self.scores[second]))


def evaluate(
    segmenters: Mapping[str, Segmenter], data_set: str | Path, truth: str | None = None, *, make_edges: bool = False
) -> Results:
    """Scores each segmenter on every folder below `data_set` that holds a `ground-truth.json`.

    `truth` names the segmentation in files that hold several. With `make_edges`, a page without edge images gets
    them from its screenshot.
    """
    paths = sorted(Path(data_set).rglob(TRUTH_FILE))
    if not paths:
        raise InputError(f"{data_set} holds no {TRUTH_FILE}. Give an unpacked release or a Webis data set.")
    scores: dict[str, dict[str, PageScores]] = {name: {} for name in segmenters}
    for path in paths:
        files, snapshot = read_page_files(path), folder.read(path.parent)
        blocks, edges = files.labelled_blocks(truth), files.edge_images(make=make_edges)
        for name, segmenter in segmenters.items():
            found = segmenter(snapshot)
            scores[name][path.parent.relative_to(data_set).as_posix()] = score_page(
                None if found is None else tuple(found), blocks, snapshot.width, snapshot.height, snapshot.layout, edges
            )
    return Results(scores)
