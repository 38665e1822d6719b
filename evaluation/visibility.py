"""What a viewer may see of evaluations. Means follow the collection, and anything about one page follows that page."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.permissions import Action, Viewer, may
from evaluation.models import CaptureAgreement, Release, ReleasePage, Run, RunPage
from evaluation.targets import counted_pages, released_pages
from repository.models import Collection
from repository.visibility import collection_filter
from segmentations.visibility import blocks_filter

_FINISHED = Q(f1__isnull=False) | ~Q(truth_digest="")


def visible_agreements(viewer: Viewer) -> QuerySet[CaptureAgreement]:
    return CaptureAgreement.objects.filter(blocks_filter(viewer, "capture__page__"))


def visible_runs(viewer: Viewer) -> QuerySet[Run]:
    runs = Run.objects.filter(collection_filter(viewer, "collection__"), _or_own(viewer, _FINISHED))
    return runs.select_related("collection", "release__collection", "owner", "job")


def visible_releases(viewer: Viewer) -> QuerySet[Release]:
    releases = Release.objects.filter(collection_filter(viewer, "collection__"), _or_own(viewer, ~Q(checksum="")))
    return releases.select_related("collection", "owner", "job")


def visible_run_pages(viewer: Viewer, run: Run) -> QuerySet[RunPage]:
    return counted_pages(run).filter(blocks_filter(viewer, "capture__page__"))


def visible_release_pages(viewer: Viewer, release: Release) -> QuerySet[ReleasePage]:
    return released_pages(release, "").filter(blocks_filter(viewer, "capture__page__"))


def finished_runs(viewer: Viewer, collection: Collection) -> QuerySet[Run]:
    return visible_runs(viewer).filter(collection=collection, f1__isnull=False)


def finished_run_or_404(viewer: Viewer, run_id: UUID | None) -> Run:
    return get_object_or_404(visible_runs(viewer), pk=run_id, f1__isnull=False)


def frozen_release_or_404(viewer: Viewer, slug: str, name: str) -> Release:
    return get_object_or_404(visible_releases(viewer).exclude(checksum=""), collection__slug=slug, name=name)


def is_in_charge(viewer: Viewer, run: Run) -> bool:
    """Its owner and admins may delete a run, and read its notices, which quote the upload."""
    return may(viewer, Action.OPERATE) or (may(viewer, Action.EVALUATE) and run.owner_id == viewer.pk)


def ensure_in_charge(viewer: Viewer, run: Run) -> None:
    if not is_in_charge(viewer, run):
        raise PermissionDenied(_("This run is somebody else's. Ask them, or an admin."))


def _or_own(viewer: Viewer, finished: Q) -> Q:
    """Unfinished work shows to those who may see its job."""
    if may(viewer, Action.OPERATE):
        return Q()
    return finished | Q(owner_id=viewer.pk) if viewer.is_authenticated else finished
