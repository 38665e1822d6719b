"""Scoring a run a page at a time, and scoring it again when it has lost pages or got them back. Safe to do twice."""

import functools
import logging
from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from evaluation import targets
from evaluation.assistance import assisted
from evaluation.editions import renew
from evaluation.models import Release, ReleasePage, Run, RunPage
from evaluation.run_figures import Figures, replace_figures, sum_up
from evaluation.sources import SOURCES, Results, has_nested_truth
from evaluation.targets import Target
from evaluation.uploads import MOST_NOTICES, take_over_upload
from jobs.models import State
from jobs.progress import Progress
from jobs.races import unless_erased
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.formats.image_ids import Image
from pageseg.geometry import Block
from pageseg.metrics.page_scores import OVERALL, PageScores, confident_blocks, score_page
from repository.locks import lock_captures, lock_collections
from repository.models import Capture
from segmentations.edge_images import load_edges
from segmentations.truth import catch_up
from segmentations.truth_captures import no_ground_truth, segmented_captures

logger = logging.getLogger(__name__)

_ROWS_AT_ONCE = 50


def score_run(run: Run, progress: Progress) -> None:
    if run.is_finished:
        return
    # The runs that it will be ranked beside must be on the same pages.
    follow_pages(run.collection_id)
    run.pages.all().delete()
    scorer = _Scorer(run)
    scorer.score(_targets(run, progress))
    with transaction.atomic():
        lock_collections(run.collection_id)
        Run.objects.filter(pk=run.pk).update(changed_at=None)
    # A change from here on is noted, and the run is scored again for it.
    figures = _figures(run, scorer)
    with transaction.atomic():
        lock_collections(run.collection_id)
        run.refresh_from_db(fields=["notices_erased", "changed_at"])
        notices = scorer.notices()
        run.notices_erased = run.notices_erased and bool(notices)
        notices = [] if run.notices_erased else notices
        if figures["f1"] is None:
            raise no_ground_truth(run.collection)
        if figures["figures"]["left_out"] == figures["figures"]["pages"]:
            message = _("No page of this run has a result. Give each result its page's address, id or folder name.")
            raise InputError(" ".join([message, *notices[:2]]))
        if scorer.without_truth:
            message = _("Pages that were not scored, because they have no ground truth: %(count)s.")
            notices.insert(0, message % {"count": scorer.without_truth})
        run.notices = [storable(notice) for notice in notices[:MOST_NOTICES]]
        if run.release and figures["edition"] is None:
            run.changed_at = run.changed_at or run.created_at
        run.save(update_fields=[*replace_figures(run, figures), "notices", "notices_erased", "changed_at"])


def follow_pages(collection_id: int) -> None:
    """Makes the collection's editions that are due, and scores its runs again on the pages that they have now."""
    runs = list(Run.objects.filter(collection=collection_id, changed_at__isnull=False).order_by("pk"))
    for release in Release.objects.filter(collection=collection_id, changed_at__isnull=False):
        renew(release)
    renewed: dict[Run, Figures | None] = {}
    for run in runs:
        with unless_erased(run):
            take_over_upload(run)
            renewed[run] = _renewed_figures(run)
    # All at once, so that no leaderboard mixes two editions.
    with transaction.atomic():
        lock_collections(collection_id)
        for run, figures in renewed.items():
            unchanged = Run.objects.filter(pk=run.pk, changed_at=run.changed_at)
            if not run.is_finished:
                unchanged.filter(truth_digest="", f1=None).exclude(job__state=State.RUNNING).update(changed_at=None)
            elif unchanged.update(changed_at=None) and figures:
                run.save(update_fields=replace_figures(run, figures))


def _renewed_figures(run: Run) -> Figures | None:
    if not run.is_finished:
        return None
    try:
        return _figures(run, None)
    except (InputError, FileNotFoundError) as error:
        logger.warning("Run %s stays on its edition, as a restored page cannot be scored: %s", run.pk, error)
        return None


def _figures(run: Run, scorer: "_Scorer | None") -> Figures:
    """They are of no edition if the release changes meanwhile."""
    if run.release is None:
        return {**sum_up(run), "edition": None}
    settled = Release.objects.filter(pk=run.release.pk, changed_at=None).values_list("edition", flat=True)
    edition = settled.first()
    if (restored := _unscored(run, run.release)).exists():
        (scorer or _Scorer(run)).score(targets.released_targets(restored))
    return {**sum_up(run), "edition": edition if edition == settled.first() else None}


def _unscored(run: Run, release: Release) -> QuerySet[ReleasePage]:
    return targets.released_pages(release, run.split).exclude(capture__in=run.pages.values("capture"))


def _targets(run: Run, progress: Progress) -> Iterator[Target | None]:
    if run.release:
        pages = targets.released_pages(run.release, run.split)
        return progress.track(targets.released_targets(pages), pages.count())
    captures = segmented_captures(run.collection, run.granularity)
    catch_up(run.collection)
    return progress.track(targets.current_targets(captures, run.granularity), captures.count())


class _Scorer:
    def __init__(self, run: Run) -> None:
        self.without_truth = 0
        self._run = run
        self._nested = has_nested_truth(run)
        self._min_confidence = run.arguments.get("min_confidence") or 0
        self._results: Results = SOURCES[run.source](run)
        self._unsaved: list[RunPage] = []
        self._notices: list[str] = []

    def score(self, pages: Iterable[Target | None]) -> None:
        for target in pages:
            if target is None:
                self.without_truth += 1
                continue
            with unless_erased(target.capture):
                self._unsaved.append(self._row(target))
            if len(self._unsaved) >= _ROWS_AT_ONCE:
                self._save_pages()
        self._save_pages()

    def notices(self) -> list[str]:
        return [*self._results.notices(), *self._notices]

    def _row(self, target: Target) -> RunPage:
        candidate, scores = self._score(target)
        shown = confident_blocks(candidate or (), self._min_confidence, target.capture.width, target.capture.height)
        return RunPage(
            run=self._run,
            capture=target.capture,
            truth=[block.to_json() for block in target.truth],
            truth_source=target.truth_source,
            agreement=target.agreement,
            candidate=[block.to_json() for block in shown],
            trained_on=bool(self._run.arguments.get("trained")) or self._results.trained_on(target.capture),
            assisted=assisted(self._run, target.assisted_by),
            left_out=scores.left_out,
            scores=scores.to_json(),
            f1=scores.figure(OVERALL) or 0,
        )

    def _score(self, target: Target) -> tuple[Sequence[Block] | None, PageScores]:
        capture, layout = target.capture, target.layout()
        page = (target.truth, capture.width, capture.height, layout, load_edges(target.edge_files))
        image_id = Image(str(capture.pk)).id
        score = functools.partial(
            score_page, nested=self._nested, min_confidence=self._min_confidence, image_id=image_id
        )
        try:
            candidate = self._results.blocks_of(capture, layout)
            return candidate, score(candidate, *page)
        except InputError as error:
            self._notices.append(f"{capture.page}: {error}")
            return None, score(None, *page)

    @transaction.atomic
    def _save_pages(self) -> None:
        standing = set(lock_captures(Capture.objects.filter(pk__in=[page.capture_id for page in self._unsaved])))
        RunPage.objects.bulk_create(
            (page for page in self._unsaved if page.capture_id in standing), ignore_conflicts=True
        )
        self._unsaved = []
