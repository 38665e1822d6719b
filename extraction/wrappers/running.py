"""The job: learning a wrapper on the first of its pages, and applying it to them all."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from extraction.runs.lifecycle import keep_row
from extraction.runs.selection import selected_captures
from extraction.stored_pages import html_of
from extraction.wrappers.kept_edits import EDITS, fitted_edits
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from jobs.progress import Progress
from jobs.races import unless_erased
from pageseg.errors import InputError
from pageseg.layout import Layout
from pageseg.mining.places import Locator
from pageseg.mining.wrappers import Extractor
from pageseg.mining.wrappers.extraction import Value
from pageseg.mining.wrappers.samples import learn_from_trees
from pageseg.mining.wrappers.tree import PageNode, read_tree
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from repository.captures import load_layout
from repository.locks import lock_collections
from repository.models import Capture


def learn_and_apply(stored: StoredWrapper, progress: Progress) -> None:
    selected = selected_captures(stored.collection, **stored.selection)
    stored.rows.all().delete()
    while not stored.learned:
        progress.update(0, 0, _("Learning"))
        _learn(stored, list(selected.all()))
    extractor = Extractor(read_wrapper(stored.learned))
    captures = list(selected.all())
    for capture in progress.track(captures, len(captures), _("Applying")):
        with unless_erased(capture):
            keep_row(stored, _extracted(stored, extractor, capture))


def _learn(stored: StoredWrapper, captures: Sequence[Capture]) -> None:
    """Stores nothing if one of the samples is lost meanwhile."""
    row, samples = StoredWrapper.objects.filter(pk=stored.pk), list[UUID]()
    try:
        if not captures:
            raise InputError(_("No page with HTML is selected. Widen the selection, or capture some pages first."))
        trees = islice(_readable_trees(captures, stored.addresses, samples), stored.samples)
        wrapper = learn_from_trees(trees, addresses=stored.addresses)
    except InputError:
        with transaction.atomic():
            if edits := row.select_for_update().filter(learned="").values_list(*EDITS).first():
                row.update(**fitted_edits((), *edits))
        raise
    with transaction.atomic():
        lock_collections(stored.collection_id)
        standing = Capture.objects.filter(pk__in=samples, page__collection=stored.collection_id, page__taken_down=False)
        if standing.count() < len(samples):
            return
        if (edits := row.select_for_update().values_list(*EDITS).first()) is None:
            raise InputError(_("This was deleted while it ran. Start a new one."))
        stored.learned = write_wrapper(wrapper).decode()
        row.update(learned=stored.learned, **fitted_edits(wrapper.named_parts(), *edits))
        stored.learned_on.set(standing)


def _readable_trees(captures: Sequence[Capture], addresses: bool, read: list[UUID]) -> Iterator[PageNode]:
    for number, capture in enumerate(captures):
        # Its row will say why it cannot be read.
        with suppress(InputError), unless_erased(capture):
            tree = read_tree(html_of(capture), page=number, addresses=addresses)
            read.append(capture.pk)
            yield tree


def _extracted(stored: StoredWrapper, extractor: Extractor, capture: Capture) -> ExtractedPage:
    try:
        extraction = extractor.extract(html_of(capture))
        locator = Locator(load_layout(capture) or Layout(0, 0, ()))
    except InputError as error:
        return ExtractedPage(wrapper=stored, capture=capture, error=str(error))

    def place(value: Value) -> str:
        return "".join(f"{box.x} {box.y} {box.width} {box.height}" for box in locator.boxes([value.source]))

    return ExtractedPage(wrapper=stored, capture=capture, data=extraction.data, boxes=extraction.mapped(place))
