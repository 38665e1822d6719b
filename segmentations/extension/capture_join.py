"""Which capture an upload with a layout joins."""

from functools import cache, partial, reduce
from operator import or_
from uuid import UUID

from django.db.models import Q

from pageseg.geometry import Block
from pageseg.matching.block_carry import carry_over
from pageseg.rules import Rules, check
from repository.captures import load_layout
from repository.claims import is_claim
from repository.models import Capture, Collection, Origin, Page, Status, Trust
from repository.pages import with_url
from repository.versions import first_where, in_view, view_at
from segmentations.extension.likeness import shows_the_same
from segmentations.extension.parts import SentCapture
from segmentations.extension.sent_snapshot import snapshot_of
from segmentations.segmentation_store import Draft

VERSIONS_COMPARED = 20


class CaptureSearch:
    """It remembers its slow work, so that under the page's lock only the captures that came since are compared."""

    def __init__(self, draft: Draft, sent: SentCapture, title: str) -> None:
        self._draft, self._layout = draft, sent.layout
        self._carried: dict[UUID, tuple[Block, ...] | None] = {}
        self.snapshot = cache(partial(snapshot_of, sent, title))

    def look_ahead(self, collection: Collection | None) -> None:
        """Call before the page is locked."""
        page = collection and with_url(collection.pages.filter(taken_down=False), self._layout.url).first()
        if not (page and self.among(page)):
            self.snapshot()

    def among(self, page: Page) -> tuple[Capture, tuple[Block, ...]] | None:
        views = self._joinable(page.collection)
        comparable = page.captures.filter(reduce(or_, views), status=Status.READY, trust__lte=Trust.YIELDING)
        for capture in comparable.exclude(layout="").order_by("trust", first_where(*views), "-pk")[:VERSIONS_COMPARED]:
            if capture.pk not in self._carried:
                self._carried[capture.pk] = self._carry_to(capture)
            if blocks := self._carried[capture.pk]:
                return capture, blocks
        return None

    def _joinable(self, collection: Collection) -> list[Q]:
        """Its own view comes first. People at a desktop vote together whatever their windows, where they can."""
        own = in_view(view_at(self._layout.width, self._layout.view))
        if self._layout.view.device != "desktop":
            return [own]
        return [own, in_view(collection.usual_view), Q(origin=Origin.EXTENSION)]

    def _carry_to(self, capture: Capture) -> tuple[Block, ...] | None:
        try:
            layout = load_layout(capture)
        except FileNotFoundError:
            # Its supplier has just taken it back.
            return None
        if layout is None or (capture.origin == Origin.EXTENSION and layout.view.device != self._layout.view.device):
            return None
        blocks = carry_over(self._draft.blocks, self._layout, layout)
        collection = capture.page.collection
        rules = Rules(
            capture.width,
            capture.height,
            self._draft.granularity,
            strict_granularity=collection.strict_granularity,
            nested=collection.nested_blocks,
        )
        if not blocks or check(blocks, rules).errors:
            return None
        author = self._draft.author
        is_doubted = is_claim(capture) and capture.supplier_id != (author and author.pk)
        return None if is_doubted and not shows_the_same(self._layout, layout, self._draft.blocks, blocks) else blocks
