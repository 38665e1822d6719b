"""A run forgets what it quotes of a page that goes, and runs again for a page that comes."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from extraction.runs.job_reports import report_of
from extraction.runs.models import Run
from extraction.runs.run_start import start_run
from extraction.runs.selection import selected_captures
from extraction.site_templates.stale_templates import PARTS_WITH_TEXT
from repository.models import Capture, Collection, Page
from repository.signals import captures_erasing, pages_moved, parts_erased, takedown_changed
from webhooks.job_events import JOB_REPORTS

JOB_REPORTS.update({model.JOB: report_of(model) for model in Run.__subclasses__()})


@receiver(captures_erasing)
def on_captures_erasing(collection: Collection, capture_ids: Sequence[UUID], **_: object) -> None:
    _lose(collection, Capture.objects.filter(pk__in=capture_ids))


@receiver(parts_erased)
def on_parts_erased(capture: Capture, parts: set[str], **_: object) -> None:
    """Its rows go, and are made again where the page still has HTML."""
    if parts.intersection(PARTS_WITH_TEXT):
        on_captures_erasing(capture.page.collection, [capture.pk])
        for model in Run.__subclasses__():
            model.rows.field.model.objects.filter(capture=capture).delete()
        _take_in(capture.page.collection, [capture.page_id])


@receiver(pages_moved)
def on_pages_moved(page_ids: Sequence[UUID], source: Collection, target: Collection, **_: object) -> None:
    _lose(source, Capture.objects.filter(page__in=page_ids))
    _take_in(target, page_ids)


@receiver(takedown_changed)
def on_takedown_changed(page: Page, **_: object) -> None:
    if page.taken_down:
        _lose(page.collection, page.captures.all())
    else:
        _take_in(page.collection, [page.pk])


def _lose(collection: Collection, lost: QuerySet[Capture]) -> None:
    for run in _runs(collection, quoting=lost):
        if run.forget_quotes():
            start_run(run, run.owner)


def _take_in(collection: Collection, page_ids: Sequence[UUID]) -> None:
    """Starts the runs that select one of the pages and have no row for it."""
    for run in _runs(collection):
        selected = selected_captures(collection, **run.selection).filter(page__in=page_ids)
        if run.reads_collection and selected.exclude(pk__in=run.rows.values("capture")).exists():
            run.expect_new_page()
            start_run(run, run.owner)


def _runs(collection: Collection, quoting: QuerySet[Capture] | None = None) -> Iterator[Run]:
    for model in Run.__subclasses__():
        runs = model._default_manager.filter(collection=collection).defer(*model.LARGE_FIELDS)
        yield from runs if quoting is None else runs.filter(pk__in=runs.filter(Q((f"{model.QUOTED}__in", quoting))))
