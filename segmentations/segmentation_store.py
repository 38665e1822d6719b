"""The one way in which a segmentation is stored, from the editor, the API, an import or a segmenter."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.assistance import joined
from pageseg.geometry import Block
from pageseg.nesting import depth
from pageseg.rules import Problem, Refusal, Rules, check
from repository.labels import adopt_labels
from repository.locks import lock_capture, lock_versions
from repository.models import Capture, Label
from segmentations.assistance import mark_of, must_be_unassisted, not_counted
from segmentations.best.stale_marks import mark_votes_changed
from segmentations.capture_clip import clip_to_capture
from segmentations.models import Kind, Segmentation
from segmentations.signals import segmentation_stored
from segmentations.succession import same_line, work_to_replace


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A segmentation that is not stored yet. A manual one needs an author, and the others a name."""

    blocks: Sequence[Block]
    granularity: int = 0
    kind: str = Kind.MANUAL
    author: User | None = None
    name: str = ""
    version: str = ""
    seconds: float | None = None
    imported: bool = False
    """Published data is kept as it is: it may overlap, reach beyond the page and use retired labels."""
    replaces: UUID | None = None
    """The author's earlier work on the page, at any granularity. See `succession.work_to_replace`."""
    assisted_by: Sequence[str] = ()
    """What its sender declares. The store adds what the site knows."""
    idempotency_key: str = ""
    request_digest: str = ""

    def as_row(self, capture: Capture) -> Segmentation:
        """Unsaved, and without its blocks."""
        names = ("kind", "author", "name", "version", "granularity", "seconds", "idempotency_key", "request_digest")
        return Segmentation(capture=capture, **{name: getattr(self, name) for name in names})


StoreRule = Callable[[Capture, Draft], Problem | None]
"""Is called with the capture locked. It raises Refusal, or gives the reason why the work is kept and does not count."""

STORE_RULES: list[StoreRule] = []


@transaction.atomic(savepoint=False)
def store_segmentation(capture: Capture, draft: Draft, *, drawn_on: tuple[float, float] | None = None) -> Segmentation:
    """Checks the rules, supersedes the earlier revision and marks the best segmentation stale, or raises Refusal.

    `drawn_on` is the size that the author saw, where that differs a little from the capture's.
    """
    if not capture.is_ready:
        message = _("The capture is pending or has failed. Wait until it is ready, or capture the page again.")
        raise Refusal(Problem("capture_not_ready", message, field="capture"))
    blocks, warnings = _checked(capture, draft, drawn_on or (capture.width, capture.height))
    is_nested = capture.page.collection.nested_blocks and depth(blocks) > 1
    if not lock_for(draft, capture.pk):
        raise Refusal(Problem("not_found", _("The page has just been deleted. Choose another."), field="capture"))
    if is_nested and not Capture.objects.filter(pk=capture.pk, page__collection__nested_blocks=True).exists():
        message = _("The page's collection has just stopped allowing nested blocks. Reload the page.")
        raise Refusal(Problem("overlap", message, field="blocks"))
    replaced = work_to_replace(capture, draft.author, draft.replaces) if draft.replaces else None
    set_aside = [reason for rule in STORE_RULES if (reason := rule(capture, draft))]
    segmentation = draft.as_row(capture)
    earlier = list(same_line(segmentation).values_list("pk", "revision", "is_current", "assisted_by"))
    superseded = {pk: names for pk, _revision, is_current, names in earlier if is_current}
    mark = segmentation.assisted_by = _mark(capture, draft, superseded.values())
    if mark and draft.kind == Kind.MANUAL and not draft.imported and must_be_unassisted(capture.page):
        set_aside.append(not_counted(mark))
    elsewhere = replaced if replaced and replaced.pk not in superseded else None
    if not set_aside and (outdated := superseded.keys() | ({elsewhere.pk} if elsewhere else set())):
        Segmentation.objects.filter(pk__in=outdated).update(is_current=False, replaced_by=segmentation.pk)
    segmentation.blocks, segmentation.is_nested = [block.to_json() for block in blocks], is_nested
    segmentation.warnings = [warning.to_json() for warning in (*set_aside, *warnings)]
    segmentation.revision = max((revision for _pk, revision, *_rest in earlier), default=0) + 1
    segmentation.is_current, segmentation.is_set_aside = not set_aside, bool(set_aside)
    segmentation.save(force_insert=True)
    if draft.kind == Kind.MANUAL and not set_aside:
        mark_votes_changed(capture, draft.granularity)
        if elsewhere:
            mark_votes_changed(elsewhere.capture, elsewhere.granularity)
    segmentation_stored.send(Segmentation, segmentation=segmentation)
    return segmentation


def lock_for(draft: Draft, capture_id: UUID) -> bool:
    """What it replaces may be on another version of the page. False if the capture has been erased."""
    return lock_versions(capture_id) if draft.replaces else lock_capture(capture_id)


def _mark(capture: Capture, draft: Draft, superseded: Iterable[list[str]]) -> list[str]:
    """A revision keeps the mark, also where it comes back from a tool that dropped it."""
    if draft.imported or draft.author is None or draft.kind == Kind.ALGORITHM:
        return list(joined(draft.assisted_by, *superseded))
    return list(joined(mark_of(capture, draft.author, draft.kind, draft.assisted_by), *superseded))


def _checked(capture: Capture, draft: Draft, size: tuple[float, float]) -> tuple[list[Block], Sequence[Problem]]:
    collection = capture.page.collection
    keeps_retired = draft.imported or draft.kind == Kind.REFERENCE
    offered = Label.objects.filter(collections=collection.pk).order_by().values_list("slug", "retired")
    labels = {slug for slug, retired in offered if keeps_retired or not retired}
    if unknown := {block.label.strip().lower() for block in draft.blocks if block.label} - labels:
        labels |= adopt_labels(collection, unknown)
    blocks = [_with_known_label(block, labels) for block in draft.blocks]
    is_by_hand = draft.kind == Kind.MANUAL and not draft.imported
    rules = Rules(
        *size,
        draft.granularity,
        labels,
        allow_overlap=not is_by_hand,
        allow_off_page=draft.imported,
        strict_granularity=collection.strict_granularity and is_by_hand,
        most_blocks=settings.MOB_LIMITS.blocks,
        nested=collection.nested_blocks,
    )
    verdict = check(blocks, rules)
    if verdict.errors:
        raise Refusal(*verdict.errors)
    if size == (capture.width, capture.height):
        return blocks, verdict.warnings
    return clip_to_capture(blocks, verdict.warnings, capture, nested=rules.nested)


def _with_known_label(block: Block, labels: set[str]) -> Block:
    if block.label is None or block.label in labels:
        return block
    label = block.label.strip().lower()
    return replace(block, label=label or None) if not label or label in labels else block
