"""Runs, as a viewer may see and change them."""

from typing import TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from extraction.runs.models import Run
from repository.models import Collection
from repository.visibility import collection_filter

R = TypeVar("R", bound=Run)


def runs_of(kind: type[R], viewer: Viewer, collection: Collection) -> QuerySet[R]:
    return _visible(kind, viewer).filter(collection=collection).defer(*kind.LARGE_FIELDS)


def run_or_404(kind: type[R], viewer: Viewer, run_id: UUID) -> R:
    return get_object_or_404(_visible(kind, viewer), pk=run_id)


def changeable_or_404(kind: type[R], viewer: Viewer, run_id: UUID) -> R:
    run = run_or_404(kind, viewer, run_id)
    if not run.is_changeable_by(viewer):
        raise PermissionDenied(_("Only the person who started this, or an admin, may change it."))
    return run


def _visible(kind: type[R], viewer: Viewer) -> QuerySet[R]:
    return kind._default_manager.filter(collection_filter(viewer, "collection__")).select_related("collection", "job")
