"""Undoing what an import did to some captures, in one transaction."""

from collections import Counter
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from repository.capturing.capture_order import start_filling
from repository.file_names import update_names
from repository.locks import lock_captures, lock_collections, lock_pages
from repository.models import Capture, Page
from repository.pages import forget_title
from repository.removal import erase_captures
from repository.signals import capture_changed, parts_erased
from repository.versions import renew_cover
from segmentations.exchange.job_files import lose_captures
from segmentations.exchange.models import Cause, Import, ImportedCapture, ImportedSegmentation
from segmentations.exchange.undo_plan import UndoPlan
from segmentations.models import EdgeImages
from segmentations.signals import edges_changed
from segmentations.withdrawal import erase_segmentations

MOST_NAMED = 20
"""How many of the captures that stay are named in the outcome."""


@transaction.atomic
def undo_captures(source: Import, collection_id: int, link_ids: list[int]) -> None:
    """Passes over those that have left the collection.

    Of several, it also passes over those that stay and lose segmentations. Each of these changes people's points,
    whose rows one transaction may lock only once, so it must come by itself.
    """
    lock_collections(collection_id)
    links = source.captures.filter(pk__in=link_ids)
    pages = Page.objects.filter(collection=collection_id, pk__in=links.values("capture__page"))
    page_ids = lock_pages(pages, to_delete=True)
    lock_captures(Capture.objects.filter(page__in=page_ids), to_delete=True)
    links = links.filter(capture__page__in=page_ids)
    if len(link_ids) > 1:
        plan = UndoPlan(source, links)
        links = links.filter(Q(pk__in=plan.erased.values("pk")) | ~Q(capture__in=plan.segmentations.values("capture")))
    chosen = list(links.select_related("capture__page__collection", "capture__page__category"))
    plan = UndoPlan(source, source.captures.filter(pk__in=[link.pk for link in chosen]))
    counts, kept = plan.counts(), list(plan.kept.values_list("capture", flat=True))
    erased, unused = (set(each.values_list("capture", flat=True)) for each in (plan.erased, plan.unused_since))
    losing = set(plan.segmentations.values_list("capture", flat=True))

    lose_captures(list(erased | losing), Cause.UNDO)
    for link in chosen:
        if link.capture_id in erased or link.capture_id in unused:
            _take_back_page_details(link)
        if link.capture_id in erased:
            continue
        if link.capture_id in losing:
            erase_segmentations(link.capture, plan.segmentations.filter(capture=link.capture_id))
        if link.capture_id in unused:
            _take_back_parts(link)
        else:
            _hand_over_capture(link)
    # The other imports that hold them take this one's place.
    shared = ImportedSegmentation.objects.filter(segmentation__in=plan.kept_segmentations.values("pk"))
    shared.exclude(source=source).update(is_added=True)
    erase_captures(collection_id, Capture.objects.filter(pk__in=erased))
    source.segmentations.filter(segmentation__capture__in=plan.links.values("capture")).delete()
    plan.links.delete()
    _add_to_outcome(source, counts, [str(pk) for pk in kept])


def _take_back_page_details(link: ImportedCapture) -> None:
    """Not where a later version or import may have brought the same."""
    page = link.capture.page
    if not link.gains.keys() & {"title", "category"}:
        return
    marks = ImportedCapture.objects.filter(capture=OuterRef("pk"))
    is_foreign = Q(created_at__gt=link.created_at) & ~Exists(marks.filter(source=link.source_id, is_added=True))
    is_met_again = Exists(marks.filter(created_at__gt=link.created_at).exclude(source=link.source_id))
    if page.captures.filter(is_foreign | is_met_again).exists():
        return
    if page.title == link.gains.get("title"):
        forget_title(page)
    if page.category and page.category.slug == link.gains.get("category"):
        Page.objects.filter(pk=page.pk).update(category=None)


def _take_back_parts(link: ImportedCapture) -> None:
    capture, earlier = link.capture, link.earlier_parts
    # Edge images that MoB made itself show the screenshot too.
    has_edges = "edge_images" in link.gains or "screenshot" in earlier
    if not (earlier or has_edges):
        return
    lose_captures([capture.pk], Cause.UNDO)
    if has_edges:
        EdgeImages.objects.filter(capture=capture).delete()
        edges_changed.send(Capture, capture=capture)
    if earlier:
        # It is measured again for its supplier's quota.
        changes: dict[str, Any] = {**earlier, "stored_bytes": None, "changed_at": timezone.now()}
        changes["notes"] = capture.notes[: link.gains.get("notes")]
        if "layout" in earlier:
            # Only a bare layout is ever replaced.
            changes["layout_is_bare"] = bool(earlier["layout"])
        if "capture_title" in link.gains:
            changes["title"] = ""
        update_names(Capture.objects.filter(pk=capture.pk), **changes)
        capture = Capture.objects.select_related("page__collection").get(pk=capture.pk)
        renew_cover(capture.page)
    parts = {*earlier, "edge_images"} if has_edges else set(earlier)
    parts_erased.send(Capture, capture=capture, parts=parts, since=link.created_at)
    if earlier:
        capture_changed.send(Capture, capture=capture)
        start_filling(capture)


def _hand_over_capture(link: ImportedCapture) -> None:
    """The next import that met it takes this one's place, so that undoing both leaves nothing."""
    others = ImportedCapture.objects.filter(capture=link.capture_id).exclude(pk=link.pk).order_by("created_at")
    if heir := (others if link.is_added else others.filter(created_at__gt=link.created_at)).first():
        heir.is_added |= link.is_added
        heir.earlier_parts, heir.gains = heir.earlier_parts | link.earlier_parts, heir.gains | link.gains
        if link.earlier_parts:
            heir.created_at = link.created_at
        heir.save()


def _add_to_outcome(source: Import, counts: dict[str, int], kept: list[str]) -> None:
    own = Import.objects.filter(pk=source.pk)
    outcome = own.select_for_update(no_key=True).get().outcome
    total = Counter(outcome.get("counts", {})) + Counter(counts)
    own.update(outcome={**outcome, "counts": total, "kept": [*outcome.get("kept", []), *kept][:MOST_NAMED]})
