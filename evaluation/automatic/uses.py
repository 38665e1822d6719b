"""The uses of a stored capture: from its ground truth or a stand-in, and otherwise from MoB's segmenter."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from evaluation.automatic import page_works
from evaluation.automatic.own_labels import own_terms
from evaluation.automatic.page_works import LAYOUT, WHOLE_PAGE, Json
from evaluation.automatic.segmenter_run import check_layout, layout_of
from pageseg import segmenters
from pageseg.default_labels import default_label, labels_named
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout, Node
from pageseg.uses.block_hide import check_labels
from pageseg.uses.diff import Change, Diff, Side
from pageseg.uses.importance import RankedBlock
from pageseg.uses.pieces import Piece
from repository.models import Capture
from repository.page_weight import is_heavy
from repository.versions import versions_of
from repository.visibility import is_shown
from segmentations.truth import truth_or_stand_in


@dataclass(frozen=True)
class SegmentedCapture:
    """Callers check visibility first. For a large page, each use raises `NotReady` until its job is done."""

    capture: Capture
    blocks: tuple[Block, ...]
    source: str
    """A consensus method, a reference's name, or MoB's segmenter."""
    is_automatic: bool
    is_truth: bool = False

    def ranked(self) -> list[RankedBlock]:
        nested = self.capture.page.collection.nested_blocks
        entries = page_works.ranked_blocks.answer(LAYOUT, self.capture, blocks=self._blocks(), nested=nested)
        return [RankedBlock(**{**entry, "block": Block.from_json(entry["block"])}) for entry in entries]

    def changes_since(self, old: SegmentedCapture) -> Diff:
        if old.capture.page_id == self.capture.page_id and old.capture.view != self.capture.view:
            message = _("These are two views of the page (%(old)s and %(new)s). Compare two versions of one view.")
            raise InputError(message % {"old": old.capture.view_name, "new": self.capture.view_name})
        blocks = {"blocks": self._blocks(), "old_blocks": old._blocks()}
        found = page_works.changed_blocks.answer(LAYOUT, self.capture, old.capture, **blocks)
        return Diff(tuple(Change(each["kind"], _side(each["old"]), _side(each["new"]), each["mass"]) for each in found))

    def migrated(self) -> tuple[Json, bytes]:
        """The `steps` and `has_new_doctype`, and the page."""
        answer = page_works.migrated_page.answer(WHOLE_PAGE, self.capture, blocks=self._blocks())
        report, _break, html = answer.partition(b"\n")
        return json.loads(report), html

    def without(self, labels: Collection[str], blank: bool) -> bytes:
        return page_works.filtered_page.answer(WHOLE_PAGE, self.capture, **self._hiding(labels, blank))

    def prepare_without(self, labels: Collection[str], blank: bool) -> None:
        page_works.filtered_page.prepare(WHOLE_PAGE, self.capture, **self._hiding(labels, blank))

    def _hiding(self, labels: Collection[str], blank: bool) -> dict[str, Any]:
        own = {block.label for block in self.blocks if block.label}
        collection = self.capture.page.collection
        known = own | set(collection.labels.values_list("slug", flat=True))
        check_labels(labels, known)
        meant = {label for name in labels for label in labels_named(name, known)}
        if self.is_automatic:
            # The segmenter's `nav` is a collection's "Menu" or its "LinkList", but not both.
            terms = own_terms(collection, own).items()
            meant |= {label for label, term in terms if term in meant and default_label(term) == label}
        return {"blocks": self._blocks(), "labels": sorted(meant), "blank": blank}

    def _blocks(self) -> list[Json]:
        return [block.to_json() for block in self.blocks]


def segmented(capture: Capture, *, nested: bool = True) -> SegmentedCapture:
    """MoB's segmenter gives its blocks of all levels, or with `nested` off the fine ones."""
    check_layout(capture)
    found, is_truth = truth_or_stand_in(capture)
    if found:
        return SegmentedCapture(capture, found.blocks, found.source.name, False, is_truth)
    blocks = page_works.own_blocks.answer(LAYOUT, capture, nested=nested)
    return SegmentedCapture(capture, tuple(map(Block.from_json, blocks)), segmenters.OWN, True)


def editable(capture: Capture) -> SegmentedCapture:
    """As `segmented`, for the uses that change the HTML. What they must refuse waits for no segmenter."""
    check_layout(capture)
    if not capture.html:
        raise InputError(_("This capture has no HTML. Capture the page from its address or from a file."))
    if not is_heavy(capture, WHOLE_PAGE) and _is_frameset(layout_of(capture)):
        raise InputError(_("The page is a frameset, and has no content of its own. Capture one of its frames."))
    return segmented(capture)


def other_versions(capture: Capture) -> list[Capture]:
    """Those that can be compared with it. The one before it comes first, then older ones, then newer ones."""
    others = versions_of(capture).filter(is_shown()).exclude(layout="")
    earlier, later = others.filter(pk__lt=capture.pk).order_by("-pk"), others.filter(pk__gt=capture.pk).order_by("pk")
    return [*earlier[:100], *later[:100]]


def _is_frameset(layout: Layout) -> bool:
    return any(node.tag == "FRAMESET" for node in layout.nodes if "FRAME[" not in node.xpath)


def _side(side: Json | None) -> Side | None:
    """Of each piece's node, it has the box alone."""
    if side is None:
        return None
    pieces = (
        Piece(kind, value, (), Node(x, y, width, height, "", "", -1), False)
        for kind, value, x, y, width, height in side["changed"]
    )
    return Side(Block.from_json(side["block"]), side["text"], tuple(pieces))
