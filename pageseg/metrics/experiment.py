"""Scoring segmenters on a folder of pages, from a script or a notebook."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from pageseg import segmenters
from pageseg.assistance import is_among
from pageseg.display import markup
from pageseg.errors import InputError
from pageseg.formats import folder, webis_pages
from pageseg.formats.detections import DEFAULT_MIN_CONFIDENCE
from pageseg.formats.image_ids import Image, with_captures
from pageseg.formats.records import ALGORITHM, PageRecord, SegmentationRecord
from pageseg.geometry import Block
from pageseg.metrics.page_files import read_page_files
from pageseg.metrics.page_scores import PageScores, score_page
from pageseg.metrics.summary import Summary, compare, summarise
from pageseg.metrics.table import Table
from pageseg.metrics.tables import Entry, ap_table, comparison_table, results_table
from pageseg.segmenters.conformance import checked_blocks
from pageseg.segmenters.learned import shipped_model
from pageseg.snapshot import Snapshot

TRUTH_FILE = "ground-truth.json"

PageSegmenter = Callable[[Snapshot], Iterable[Block] | None]
"""Gives a page's blocks, or None to leave the page out, which counts as 0."""


@dataclass(frozen=True)
class Baseline:
    """A built-in or installed segmenter at one granularity. It leaves out the pages that have no layout."""

    algorithm: str
    granularity: int = segmenters.DEFAULT_GRANULARITY

    def __call__(self, page: Snapshot) -> tuple[Block, ...] | None:
        return segmenters.segment(page.layout, self.algorithm, self.granularity) if page.layout else None

    def was_trained_on(self, page: Snapshot) -> bool:
        return bool(self.algorithm == segmenters.OWN and page.layout and shipped_model().was_trained_on(page.layout))


@dataclass(frozen=True)
class Results:
    scores: Mapping[str, Mapping[str, PageScores]]
    """By segmenter and page."""
    pages: Mapping[str, list[PageRecord]]
    """By segmenter, the pages that it did not leave out, each with its blocks."""
    trained_on: Mapping[str, int]
    """How many of the pages each baseline was trained on."""
    assisted_on: Mapping[str, int] = field(default_factory=dict)
    """On how many of the pages the truth began from each segmenter's own blocks."""

    def summary(self, segmenter: str) -> Summary:
        return summarise(list(self.scores[self._known(segmenter)].values()))

    def table(self) -> Table:
        entries = [
            Entry(name, self.summary(name), self.trained_on.get(name, 0), assisted_on=self.assisted_on.get(name, 0))
            for name in self.scores
        ]
        return results_table(entries)

    def average_precision(self, segmenter: str) -> Table:
        return ap_table(self.summary(segmenter).boxes, {})

    def __repr__(self) -> str:
        pages = markup.counted(max(map(len, self.scores.values()), default=0), "page")
        return f"<Results on {pages} of {markup.shortened(', '.join(self.scores), 100)}>"

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

    def comparison(self, first: str, second: str) -> Table:
        return comparison_table(compare(self.scores[self._known(first)], self.scores[self._known(second)]))

    def save(self, segmenter: str, path: str | Path) -> None:
        """Writes its blocks as a line of Webis JSON for each page, which a run takes as its results."""
        pages = self.pages[self._known(segmenter)]
        Path(path).write_bytes(b"".join(webis_pages.write(page, page.segmentations[0]) for page in pages))

    def _known(self, segmenter: str) -> str:
        if segmenter not in self.scores:
            raise InputError(f'No segmenter is named "{segmenter}". Choose one of: {", ".join(self.scores)}.')
        return segmenter


def evaluate(
    segmenters: Mapping[str, PageSegmenter],
    data_set: str | Path,
    truth: str | None = None,
    *,
    make_edges: bool = False,
    nested: bool | None = None,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
) -> Results:
    """Scores each segmenter on every folder below `data_set` that holds a `ground-truth.json`.

    `truth` names the segmentation in files that hold several. With `make_edges`, a page without edge images gets
    them from its screenshot. Each level is scored where the truth's file says that it is nested, or `nested` does.
    A detector's blocks below `min_confidence` count for mAP alone.
    """
    if not 0 <= min_confidence <= 1:
        raise InputError(f"min_confidence is {min_confidence}. Give a number from 0 to 1.")
    paths = sorted(Path(data_set).rglob(TRUTH_FILE))
    if not paths:
        raise InputError(f"{data_set} holds no {TRUTH_FILE}. Give an unpacked release or a Webis data set.")
    scores: dict[str, dict[str, PageScores]] = {name: {} for name in segmenters}
    pages: dict[str, list[PageRecord]] = {name: [] for name in segmenters}
    trained_on, assisted_on = Counter[str](), Counter[str]()
    for path in tqdm(paths, unit=" pages", disable=None, leave=False):
        files = read_page_files(path, labelled=True)
        true_blocks = files.blocks(truth)
        with _naming(str(path.parent)):
            page, edges = folder.read(path.parent), files.edge_images(make=make_edges)
        bare_page = Snapshot(page.width, page.height, page.url)
        is_tree = files.page.nested_blocks if nested is None else nested
        record = PageRecord(files.page.id or path.resolve().parent.name, bare_page, capture=files.page.capture)
        image_id = Image(next(with_captures([record]))[0]).id
        score = functools.partial(score_page, nested=is_tree, min_confidence=min_confidence, image_id=image_id)
        for name, segmenter in segmenters.items():
            with _naming(f'{path.parent}, "{name}"'):
                blocks = None if (found := segmenter(page)) is None else checked_blocks(found)
                page_scores = score(blocks, true_blocks, page.width, page.height, page.layout, edges)
            scores[name][path.parent.relative_to(data_set).as_posix()] = page_scores
            trained_on[name] += isinstance(segmenter, Baseline) and segmenter.was_trained_on(page)
            known_as = segmenter.algorithm if isinstance(segmenter, Baseline) else name
            assisted_on[name] += is_among(known_as, files.assisted_by(truth))
            if blocks is not None:
                result = SegmentationRecord(ALGORITHM, name, blocks)
                pages[name].append(
                    PageRecord(path.resolve().parent.name, bare_page, (result,), nested_blocks=is_tree or None)
                )
    return Results(scores, pages, trained_on, assisted_on)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
