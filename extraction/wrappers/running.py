"""The job: learning a wrapper on the first of its pages, and applying it to them all."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from extraction.runs.lifecycle import keep_row
from extraction.runs.selection import selected_captures
from extraction.stored_pages import html_of
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from pageseg.errors import InputError
from pageseg.layout import Layout
from pageseg.mining.places import Locator
from pageseg.mining.wrappers import Extractor
from pageseg.mining.wrappers.extraction import Value
from pageseg.mining.wrappers.samples import learn_from_trees
from pageseg.mining.wrappers.tree import PageNode, read_tree
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper
from repository.captures import load_layout
from repository.jobs.progress import Progress
from repository.models import Capture


def learn_and_apply(stored: StoredWrapper, progress: Progress) -> None:
    captures = list(selected_captures(stored.collection, **stored.selection))
    if not stored.learned:
        progress.update(0, 0, _("Learning"))
        samples = islice(_readable_trees(captures, stored.addresses), stored.samples)
        stored.learned = write_wrapper(learn_from_trees(samples, addresses=stored.addresses)).decode()
        StoredWrapper.objects.filter(pk=stored.pk).update(learned=stored.learned)
    extractor = Extractor(read_wrapper(stored.learned))
    stored.rows.all().delete()
    for capture in progress.track(captures, len(captures), _("Applying")):
        keep_row(stored, _extracted(stored, extractor, capture))


def _readable_trees(captures: Sequence[Capture], addresses: bool) -> Iterator[PageNode]:
    for number, capture in enumerate(captures):
        # Its row will say why it cannot be read.
        with suppress(InputError):
            yield read_tree(html_of(capture), page=number, addresses=addresses)


def _extracted(stored: StoredWrapper, extractor: Extractor, capture: Capture) -> ExtractedPage:
    try:
        extraction = extractor.extract(html_of(capture))
        locator = Locator(load_layout(capture) or Layout(0, 0, ()))
    except InputError as error:
        return ExtractedPage(wrapper=stored, capture=capture, error=str(error))

    def place(value: Value) -> str:
        return "".join(f"{box.x} {box.y} {box.width} {box.height}" for box in locator.boxes([value.source]))

    return ExtractedPage(wrapper=stored, capture=capture, data=extraction.data, boxes=extraction.mapped(place))
