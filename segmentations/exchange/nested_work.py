"""What an import does with trees, which a flat collection would take for overlaps and vote away."""

from collections.abc import Sequence

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg import nesting
from pageseg.errors import InputError
from pageseg.formats.records import MANUAL, PageRecord, SegmentationRecord
from pageseg.formats.stated_parents import names_a_parent
from pageseg.granularity import greatest_blocks
from repository.collections import save_collection
from repository.models import Collection
from segmentations.exchange.provenance import PageChanges


class NestedWork:
    """For one import. A collection that had no pages becomes nested, and any other is its admins' to change."""

    def __init__(self, collection: Collection, actor: User | None, *, is_asked_for: bool) -> None:
        self._actor, self._is_asked_for = actor, is_asked_for
        self._was_empty = collection.pk is None or not collection.pages.exists()
        self._made_nested = self._has_overlaps = False

    def prepare(self, collection: Collection, record: PageRecord, changes: PageChanges) -> None:
        """Call with the collection locked."""
        if self._was_empty and not collection.nested_blocks and self._is_nested(record):
            collection.nested_blocks = changes.made_nested = True
            save_collection(self._actor, collection)

    def check(self, collection: Collection, record: PageRecord, work: Sequence[SegmentationRecord]) -> None:
        """Refuses the trees that a flat collection would spoil. Blocks that nobody calls a tree stay as published."""
        for item in () if collection.nested_blocks else work:
            limit = greatest_blocks(item.granularity) or len(item.blocks)
            may_be_refused = self._is_nested(record) or len(item.blocks) > limit
            may_be_meant = not self._has_overlaps and (item.kind == MANUAL or names_a_parent(item))
            if len(item.blocks) > settings.MOB_LIMITS.blocks or not (may_be_refused or may_be_meant):
                continue
            at_the_top = len(nesting.top_level(item.blocks))
            if at_the_top == len(item.blocks):
                continue
            if self._is_nested(record) or at_the_top <= limit < len(item.blocks):
                message = _(
                    '"%(name)s" has nested blocks, and the collection is flat. Allow nested blocks in its settings, '
                    "or import into a new collection with --nested."
                )
                raise InputError(message % {"name": item.name})
            self._has_overlaps |= may_be_meant

    def keep(self, changes: PageChanges) -> None:
        """Call once the page is stored."""
        self._made_nested |= changes.made_nested

    def remark(self) -> str:
        if self._made_nested:
            return _("The data set has nested blocks, so the collection allows them.")
        if self._has_overlaps:
            return _(
                "Some blocks lie inside others, and count as overlaps in this flat collection. "
                "If they are meant as a tree, allow nested blocks in its settings."
            )
        return ""

    def _is_nested(self, record: PageRecord) -> bool:
        return self._is_asked_for or bool(record.nested_blocks)
