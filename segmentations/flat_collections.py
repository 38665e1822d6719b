"""Keeping nested work out of flat collections, whose votes and scores would take its trees for overlaps."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pageseg.errors import InputError
from repository.locks import lock_captures, lock_pages
from repository.models import Capture, Collection, Page
from segmentations.models import Kind, Segmentation


def ensure_may_be_flat(collection: Collection) -> None:
    """Call with the collection locked."""
    pages = collection.pages.all()
    # An upload that is under way ends first, and a later one sees the change.
    lock_pages(pages)
    lock_captures(Capture.objects.filter(page__collection=collection))
    nested = _with_nested_work(pages)
    if page := nested.first():
        count = nested.count()
        message = ngettext(
            "%(count)s page has nested blocks: “%(page)s”. Leave “nested blocks” on, or first move that page to "
            "another collection that allows them.",
            "%(count)s pages have nested blocks, such as “%(page)s”. Leave “nested blocks” on, or first move those "
            "pages to another collection that allows them.",
            count,
        )
        raise InputError(message % {"count": count, "page": page})


def ensure_work_fits(pages: QuerySet[Page], target: Collection) -> None:
    if not target.nested_blocks and (page := _with_nested_work(pages).first()):
        message = _(
            "“%(page)s” has nested blocks, and “%(name)s” is flat. Leave this page out, or ask an admin to turn on "
            "“nested blocks” there."
        )
        raise InputError(message % {"page": page, "name": target})


def _with_nested_work(pages: QuerySet[Page]) -> QuerySet[Page]:
    """Earlier revisions count too: they are exported, and one may become current again.

    A segmenter's tree has no vote, and against flat truth it is scored by its top level.
    """
    nested = Segmentation.objects.filter(capture__page__in=pages, is_nested=True).exclude(kind=Kind.ALGORITHM)
    return Page.objects.filter(pk__in=nested.values("capture__page")).order_by("pk")
