"""Runs and their rows, as a viewer may see and change them."""

from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from extraction.runs.models import Run
from jobs.stored_messages import in_readers_language
from pageseg.errors import InputError
from repository.visibility import capture_filter, collection_filter

R = TypeVar("R", bound=Run)


def visible_runs(model: type[R], viewer: Viewer) -> QuerySet[R]:
    runs = model._default_manager.filter(collection_filter(viewer, "collection__"))
    return runs.select_related("collection", "job").defer(*model.LARGE_FIELDS)


def run_or_404(model: type[R], viewer: Viewer, run_id: UUID) -> R:
    return get_object_or_404(visible_runs(model, viewer), pk=run_id)


def changeable_or_404(model: type[R], viewer: Viewer, run_id: UUID) -> R:
    run = run_or_404(model, viewer, run_id)
    if not run.is_changeable_by(viewer):
        raise PermissionDenied(_("Only the person who started this, or an admin, may change it."))
    return run


def visible_rows(viewer: Viewer, run: Run) -> QuerySet[Any]:
    """The row of a page that has been moved away waits unseen for its return."""
    seen = Q(capture__page__collection=run.collection_id) & capture_filter(viewer, "capture__")
    rows = run.rows.filter(seen if run.reads_collection else Q(capture=None))
    return rows.select_related("capture__page").defer(*rows.model.LARGE_FIELDS).order_by("pk")


def finished_rows(viewer: Viewer, run: Run) -> QuerySet[Any]:
    """For a file, in which nothing would show that the rest is still to come."""
    if run.is_under_way:
        raise InputError(_("The records are not complete yet. Wait for the job to end."))
    if run.job and run.job.error and not run.has_earlier_rows:
        raise InputError(in_readers_language(run.job.error))
    return visible_rows(viewer, run)
