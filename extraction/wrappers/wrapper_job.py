"""Learning a wrapper on the first of its pages, and applying it to them all."""

from itertools import count, islice

from django.db import transaction
from django.utils.translation import gettext as _

from extraction.runs.run_job import deleted_meanwhile, keep_row, may_quote, read_each
from extraction.runs.selection import nothing_selected, selected_captures
from extraction.stored_pages import html_of
from extraction.wrappers.kept_edits import EDITS, fitted_edits
from extraction.wrappers.models import StoredWrapper
from jobs.progress import Progress
from pageseg.errors import InputError
from pageseg.layout import Layout
from pageseg.mining.places import Locator
from pageseg.mining.wrappers import Extractor
from pageseg.mining.wrappers.extraction import Value
from pageseg.mining.wrappers.samples import learn_from_trees
from pageseg.mining.wrappers.tree import PageNode, read_tree
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from repository.captures import load_layout
from repository.models import Capture


def learn_and_apply(stored: StoredWrapper, progress: Progress) -> None:
    while not stored.learned:
        progress.update(0, 0, _("Learning"))
        _learn(stored)
        stored.rows.all().delete()
    extractor = Extractor(read_wrapper(stored.learned))
    captures = selected_captures(stored.collection, **stored.selection)
    tracked = progress.track(captures, len(captures), _("Applying"))
    for capture, (data, boxes) in read_each(stored, tracked, lambda capture: _extracted(extractor, capture)):
        keep_row(stored, capture, data=data, boxes=boxes)


def _learn(stored: StoredWrapper) -> None:
    """Stores nothing if one of the samples is lost meanwhile."""
    row = StoredWrapper.objects.filter(pk=stored.pk)
    try:
        samples = _samples(stored)
        wrapper = learn_from_trees(samples.values(), addresses=stored.addresses)
    except InputError:
        with transaction.atomic():
            if edits := row.select_for_update().filter(learned="").values_list(*EDITS).first():
                row.update(**fitted_edits((), *edits))
        raise
    with transaction.atomic():
        if not may_quote(stored, list(samples)):
            return
        if (edits := row.select_for_update().values_list(*EDITS).first()) is None:
            raise deleted_meanwhile()
        stored.learned = write_wrapper(wrapper).decode()
        row.update(learned=stored.learned, **fitted_edits(wrapper.named_parts(), *edits))
        stored.learned_on.set(samples)


def _samples(stored: StoredWrapper) -> dict[Capture, PageNode]:
    captures, numbers = selected_captures(stored.collection, **stored.selection), count()
    trees = read_each(
        stored, captures, lambda capture: read_tree(html_of(capture), page=next(numbers), addresses=stored.addresses)
    )
    if samples := dict(islice(trees, stored.samples)):
        return samples
    unreadable = stored.rows.first()
    raise InputError(unreadable.error) if unreadable else nothing_selected()


def _extracted(extractor: Extractor, capture: Capture) -> tuple[object, object]:
    extraction = extractor.extract(html_of(capture))
    locator = Locator(load_layout(capture) or Layout(0, 0, ()))

    def place(value: Value) -> str:
        return "".join(f"{box.x} {box.y} {box.width} {box.height}" for box in locator.boxes([value.source]))

    return extraction.data, extraction.mapped(place)
