"""Learning a wrapper on the first of its pages, and applying it to them all. They may come from a walk."""

from dataclasses import asdict
from itertools import chain, count, islice
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from extraction.runs.run_job import deleted_meanwhile, keep_row, may_quote, read_each, start_afresh, storable_notes
from extraction.runs.selection import nothing_selected, selected_captures
from extraction.stored_pages import html_of
from extraction.wrappers.kept_edits import EDITS, Edits
from extraction.wrappers.models import StoredWrapper
from extraction.wrappers.value_boxes import value_boxes
from jobs.progress import Progress
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.mining.site_walk import Journey, Walk
from pageseg.mining.wrappers import Extraction, Extractor, Wrapper
from pageseg.mining.wrappers.list_walk import ListWalk
from pageseg.mining.wrappers.samples import learn_from_trees
from pageseg.mining.wrappers.tree import PageNode, read_tree
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from repository.captures import load_layout
from repository.capturing.guard import server_guard
from repository.models import Capture


def learn_and_apply(stored: StoredWrapper, progress: Progress) -> None:
    notes = _walk(stored, progress) if stored.journey else _read_collection(stored, progress)
    walked_at = timezone.now() if stored.journey else None
    StoredWrapper.objects.filter(pk=stored.pk).update(notes=storable_notes(notes), walked_at=walked_at)


def _read_collection(stored: StoredWrapper, progress: Progress) -> list[str]:
    """Gives the notes."""
    start_afresh(stored)
    while not stored.learned:
        progress.update(0, 0, _("Learning"))
        _learn(stored)
        stored.rows.all().delete()
    extractor = Extractor(wrapper := read_wrapper(stored.learned))
    captures = selected_captures(stored.collection, **stored.selection)
    tracked = progress.track(captures, len(captures), _("Applying"))
    for capture, fields in read_each(stored, tracked, lambda capture: _extracted(extractor, capture)):
        keep_row(stored, capture, **fields)
    note = _("The fields of the items' own pages stay empty. Only a walk from a start address reads them.")
    return [note] if wrapper.item else []


def _walk(stored: StoredWrapper, progress: Progress) -> list[str]:
    """Gives the notes. Every run fetches the pages anew, and only the first one learns."""
    journey, notes, losses = Journey(**stored.journey or {}), list[str](), dict[str, str]()
    walk = Walk(journey, server_guard(), on_note=notes.append, on_loss=losses.__setitem__)
    lists = ListWalk(walk)
    if stored.learned:
        known = read_wrapper(stored.learned)
    else:
        progress.update(0, 0, _("Learning"))
        known = lists.learn(addresses=stored.addresses, items=stored.joins_items)
    wrapper, pages = lists.apply(known, items=stored.joins_items)
    first = next(pages)
    # A shop that is closed for the night may still answer with a page.
    if stored.has_earlier_rows and first.error:
        raise InputError(f"{first.url}: {first.error}")
    with transaction.atomic():
        if not stored.learned or (wrapper.item and not known.item):
            _keep_learned(stored, wrapper)
        StoredWrapper.objects.filter(pk=stored.pk).update(walked_at=None)
        start_afresh(stored)
    for page in chain([first], pages):
        progress.update(walk.fetched, journey.max_pages, _("Applying"))
        if (loss := losses.pop(page.url, "")) and loss != page.error:
            notes.append(f"{page.url}: {loss}")
        if page.extraction:
            keep_row(stored, None, url=storable(page.url), data=page.data, **_reading(page.extraction))
        else:
            keep_row(stored, None, page.error, url=storable(page.url))
    for url, reason in losses.items():
        keep_row(stored, None, reason, url=storable(url))
    return notes


def _learn(stored: StoredWrapper) -> None:
    """Stores nothing if one of the samples is lost meanwhile."""
    try:
        samples = _samples(stored)
        wrapper = learn_from_trees(samples.values(), addresses=stored.addresses)
    except InputError:
        row = StoredWrapper.objects.filter(pk=stored.pk)
        with transaction.atomic():
            if edits := row.select_for_update().filter(learned="").values(*EDITS).first():
                row.update(**asdict(Edits(**edits).fitted_to(None)))
        raise
    with transaction.atomic():
        if may_quote(stored, list(samples)):
            _keep_learned(stored, wrapper)
            stored.learned_on.set(samples)


def _keep_learned(stored: StoredWrapper, wrapper: Wrapper) -> None:
    row = StoredWrapper.objects.filter(pk=stored.pk)
    if (edits := row.select_for_update().values(*EDITS).first()) is None:
        raise deleted_meanwhile()
    stored.learned = write_wrapper(wrapper).decode()
    row.update(learned=stored.learned, **asdict(Edits(**edits).fitted_to(wrapper)))


def _samples(stored: StoredWrapper) -> dict[Capture, PageNode]:
    captures, numbers = selected_captures(stored.collection, **stored.selection), count()
    trees = read_each(stored, captures, lambda capture: read_tree(html_of(capture), page=next(numbers)))
    if samples := dict(islice(trees, stored.samples)):
        return samples
    unreadable = stored.rows.first()
    raise InputError(unreadable.error) if unreadable else nothing_selected()


def _extracted(extractor: Extractor, capture: Capture) -> dict[str, Any]:
    extraction = extractor.extract(html_of(capture), url=capture.page.url)
    return {"data": extraction.data, "boxes": value_boxes(extraction, load_layout(capture)), **_reading(extraction)}


def _reading(extraction: Extraction) -> dict[str, Any]:
    return {"conventions": asdict(extraction.conventions), "base": storable(extraction.base)}
