"""What the editor offers and says about a segmenter's blocks."""

from dataclasses import dataclass

from accounts.models import User
from accounts.permissions import Action, may
from repository.models import Capture
from segmentations.assistance import assists_of, must_be_unassisted, not_counted
from segmentations.editor.assignments import Assignment


@dataclass(frozen=True)
class SegmenterHelp:
    segmenter: str = ""
    """The one whose blocks are on offer."""
    mark: tuple[str, ...] = ()
    """Those whose blocks the person has had for this page."""
    warning: str = ""
    is_paused: bool = False
    """The collection has a segmenter, and the person runs campaigns, so may wonder where its blocks are."""


def segmenter_help(user: User, capture: Capture, assignment: Assignment) -> SegmenterHelp:
    segmenter, mark = capture.page.collection.assisting_segmenter, assists_of(user, capture.page_id)
    if assignment.blocks is not None or not (segmenter or mark):
        return SegmenterHelp(mark=mark)
    if not must_be_unassisted(capture.page):
        return SegmenterHelp(segmenter, mark)
    if mark:
        return SegmenterHelp(warning=not_counted(mark).message)
    return SegmenterHelp(is_paused=may(user, Action.RUN_CAMPAIGN))
