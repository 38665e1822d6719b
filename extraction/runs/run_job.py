"""The job of a run. It holds no lock while it reads, so its pages may be erased, moved or taken down under it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from extraction.runs.models import Run
from extraction.site_templates.stale_templates import PARTS_WITH_TEXT
from jobs.kinds import Work
from jobs.progress import Progress
from jobs.stored_text import storable
from pageseg.errors import InputError
from repository.locks import lock_captures, lock_collections
from repository.models import Capture

T = TypeVar("T")

_BATCH = 5_000
_MOST_NOTES = 50


def job_of(model: type[Run], make_rows: Callable[[Any, Progress], None]) -> Work:
    """`make_rows` calls `start_afresh` before it keeps a row."""

    def work(progress: Progress, run_id: str) -> dict[str, str] | None:
        if (run := model._default_manager.filter(pk=run_id).first()) is None:
            return None
        make_rows(run, progress)
        return {"url": run.get_absolute_url()}

    return work


def start_afresh(run: Run) -> None:
    """So that the rows and their order never depend on where an interrupted job stopped."""
    run.rows.all().delete()
    type(run)._default_manager.filter(pk=run.pk).update(notes=[])


def read_each(run: Run, captures: Iterable[Capture], read: Callable[[Capture], T]) -> Iterator[tuple[Capture, T]]:
    """A page that cannot be read gets a row that says why, and the others go on."""
    for capture in captures:
        try:
            yield capture, read(capture)
        except InputError as error:
            keep_row(run, capture, error=str(error))
        except FileNotFoundError:
            keep_row(run, capture, error=_("Its stored file is missing. Capture the page again."))


def keep_row(run: Run, capture: Capture | None, error: str = "", **fields: object) -> None:
    """A capture that has been erased since it was read, or has lost its text, gets none."""
    try:
        with transaction.atomic():
            if capture is None or lock_captures(Capture.objects.filter(pk=capture.pk, **_parts(capture))):
                run.add_row(capture, error=storable(error), **fields)
    except IntegrityError as cause:
        raise deleted_meanwhile() from cause


def storable_notes(notes: Sequence[str]) -> list[str]:
    """The last ones, since a walk's verdict comes at its end."""
    kept = [storable(note) for note in notes[-_MOST_NOTES:]]
    left_out = len(notes) - len(kept)
    return [_("Earlier notes that are left out: %(count)d.") % {"count": left_out}, *kept] if left_out else kept


def deleted_meanwhile() -> InputError:
    return InputError(_("This was deleted while it ran. Start a new one."))


def may_quote(run: Run, captures: Sequence[Capture]) -> bool:
    """None of them is lost since it was read, nor will be before this transaction ends."""
    lock_collections(run.collection_id)
    standing = Capture.objects.filter(page__collection=run.collection_id, page__taken_down=False)
    ids = [capture.pk for capture in captures]
    batches = (standing.filter(pk__in=ids[start : start + _BATCH]) for start in range(0, len(ids), _BATCH))
    now = {row for batch in batches for row in batch.values_list("pk", *PARTS_WITH_TEXT)}
    return now == {(capture.pk, *_parts(capture).values()) for capture in captures}


def _parts(capture: Capture) -> dict[str, str]:
    return {part: getattr(capture, part) for part in PARTS_WITH_TEXT}
