"""Scoring a run, a page at a time. Safe to do twice."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.metrics.estimates import estimate
from pageseg.metrics.page_scores import OVERALL, PageScores, score_page
from pageseg.metrics.summary import summarise
from repository.jobs.progress import Progress
from repository.pages import storable
from segmentations.best.reading import catch_up
from segmentations.evaluation import targets
from segmentations.evaluation.edge_images import load_edges
from segmentations.evaluation.models import Run, RunPage
from segmentations.evaluation.sources import SOURCES, Results
from segmentations.evaluation.targets import Target
from segmentations.evaluation.uploads import MOST_NOTICES

_ROWS_AT_ONCE = 50


def score_run(run: Run, progress: Progress) -> None:
    if run.is_finished:
        return
    run.pages.all().delete()
    results, tally = SOURCES[run.source](run), _Tally(run)
    for target in _targets(run, progress):
        if target is None:
            tally.without_truth += 1
        else:
            tally.add(target, results)
    tally.finish(results.notices())


def _targets(run: Run, progress: Progress) -> Iterator[Target | None]:
    if run.release:
        pages = targets.released_pages(run.release, run.split)
        return progress.track(targets.released_targets(pages), pages.count())
    captures = targets.segmented_captures(run.collection, run.granularity)
    catch_up(run.collection)
    return progress.track(targets.current_targets(captures, run.granularity), captures.count())


class _Tally:
    def __init__(self, run: Run) -> None:
        self.without_truth = 0
        self._run = run
        self._scores: list[PageScores] = []
        self._unsaved: list[RunPage] = []
        self._agreements: dict[str, list[float]] = defaultdict(list)
        self._sources: Counter[str] = Counter()
        self._digest = hashlib.sha256()
        self._trained_on = 0
        self._notices: list[str] = []

    def add(self, target: Target, results: Results) -> None:
        capture, truth = target.capture, [block.to_json() for block in target.truth]
        candidate, scores = self._score(target, results)
        self._scores.append(scores)
        self._sources[target.truth_source] += 1
        self._digest.update(json.dumps([str(capture.pk), truth, list(scores.bcubed)]).encode())
        self._trained_on += bool(self._run.arguments.get("trained")) or results.trained_on(capture)
        for measure, figures in target.agreement.items():
            self._agreements[measure].append(figures["f1"])
        self._unsaved.append(
            RunPage(
                run=self._run,
                capture=capture,
                truth=truth,
                candidate=[block.to_json() for block in candidate or ()],
                left_out=scores.left_out,
                scores=scores.to_json(),
                f1=scores.figure(OVERALL) or 0,
            )
        )
        if len(self._unsaved) >= _ROWS_AT_ONCE:
            self._save_pages()

    def finish(self, notices: Sequence[str]) -> None:
        run, notices = self._run, [*notices, *self._notices]
        if not self._scores:
            raise targets.no_ground_truth(run.collection)
        if all(page.left_out for page in self._scores):
            message = _("No page of this run has a result. Give each result its page's address, id or folder name.")
            raise InputError(" ".join([message, *notices[:2]]))
        if self.without_truth:
            notices.insert(
                0,
                _("Pages that were not scored, because they have no ground truth: %(count)s.")
                % {"count": self.without_truth},
            )
        self._save_pages()
        summary = summarise(self._scores)
        run.f1, run.figures = summary.means[OVERALL]["f1"].mean, summary.to_json()
        run.ceiling = {measure: asdict(estimate(values)) for measure, values in self._agreements.items()}
        run.trained_on, run.truth_digest = self._trained_on, self._digest.hexdigest()
        run.truth_sources, run.notices = dict(self._sources), [storable(notice) for notice in notices[:MOST_NOTICES]]
        run.save(update_fields=["f1", "figures", "ceiling", "trained_on", "truth_digest", "truth_sources", "notices"])

    def _score(self, target: Target, results: Results) -> tuple[Sequence[Block] | None, PageScores]:
        capture, layout = target.capture, target.layout()
        page = (target.truth, capture.width, capture.height, layout, load_edges(target.edge_files))
        try:
            candidate = results.blocks_of(capture, layout)
            return candidate, score_page(candidate, *page)
        except InputError as error:
            self._notices.append(f"{capture.page}: {error}")
            return None, score_page(None, *page)

    def _save_pages(self) -> None:
        RunPage.objects.bulk_create(self._unsaved, ignore_conflicts=True)
        self._unsaved = []
