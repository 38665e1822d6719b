"""The uses of a stored capture: from its ground truth or a stand-in, and otherwise from MoB's segmenter."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from evaluation.automatic.segmenter_run import layout_of
from pageseg import segmenters
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.snapshot import Snapshot
from repository.captures import load_snapshot
from repository.models import Capture, Status, Trust
from repository.versions import versions_of
from segmentations.truth import truth_or_stand_in

if TYPE_CHECKING:
    from pageseg.uses.block_hide import HiddenPage
    from pageseg.uses.diff import Diff
    from pageseg.uses.html5 import Migration
    from pageseg.uses.importance import RankedBlock


@dataclass(frozen=True)
class SegmentedCapture:
    """Callers check visibility first. The uses are imported late, because they are heavy."""

    capture: Capture
    layout: Layout
    blocks: tuple[Block, ...]
    source: str
    """A consensus method, a reference's name, or MoB's segmenter."""
    is_automatic: bool
    is_truth: bool = False

    def ranked(self) -> list[RankedBlock]:
        from pageseg.uses.importance import rank_blocks

        return rank_blocks(self.layout, self.blocks)

    def changes_since(self, old: SegmentedCapture) -> Diff:
        from pageseg.uses.diff import diff

        if old.capture.page_id == self.capture.page_id and old.capture.view != self.capture.view:
            message = _("These are two views of the page (%(old)s and %(new)s). Compare two versions of one view.")
            raise InputError(message % {"old": old.capture.view_name, "new": self.capture.view_name})
        return diff(old.layout, old.blocks, self.layout, self.blocks)

    def migrated(self) -> Migration:
        from pageseg.uses.html5 import migrate

        return migrate(self._snapshot(), self.blocks)

    def without(self, labels: Collection[str], blank: bool) -> HiddenPage:
        from pageseg.uses.block_hide import hide

        return hide(self._snapshot(), self.blocks, labels, blank)

    def check_editable(self) -> None:
        if not self.capture.html:
            raise InputError(_("This capture has no HTML. Capture the page from its address or from a file."))
        if any(node.tag == "FRAMESET" for node in self.layout.nodes if "FRAME[" not in node.xpath):
            raise InputError(_("The page is a frameset, and has no content of its own. Capture one of its frames."))

    def _snapshot(self) -> Snapshot:
        self.check_editable()
        return load_snapshot(self.capture, ("layout", "html", "warc"))


def segmented(capture: Capture, *, nested: bool = True) -> SegmentedCapture:
    """MoB's segmenter gives its coarse and fine blocks together, or with `nested` off the fine ones."""
    from pageseg.segmenters.learned.examples import FINE
    from pageseg.uses.regions import page_regions

    layout = layout_of(capture)
    found, is_truth = truth_or_stand_in(capture)
    if found:
        return SegmentedCapture(capture, layout, found.blocks, found.source.name, False, is_truth)
    blocks = page_regions(layout) if nested else segmenters.segment(layout, segmenters.OWN, FINE)
    return SegmentedCapture(capture, layout, blocks, segmenters.OWN, True)


def other_versions(capture: Capture) -> list[Capture]:
    """Those that can be compared with it. The one before it comes first, then older ones, then newer ones."""
    others = versions_of(capture).filter(status=Status.READY, trust__lt=Trust.HIDDEN).exclude(layout="")
    earlier, later = others.filter(pk__lt=capture.pk).order_by("-pk"), others.filter(pk__gt=capture.pk).order_by("pk")
    return [*earlier[:100], *later[:100]]
