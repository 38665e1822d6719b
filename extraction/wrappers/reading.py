"""Wrappers and their records, as a viewer may see them."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from pageseg.errors import InputError
from pageseg.mining.wrappers.table import Table, chosen_records
from repository.visibility import collection_filter, page_filter


def visible_wrappers(viewer: Viewer) -> QuerySet[StoredWrapper]:
    return StoredWrapper.objects.filter(collection_filter(viewer, "collection__")).select_related("collection", "job")


def wrapper_or_404(viewer: Viewer, wrapper_id: UUID) -> StoredWrapper:
    return get_object_or_404(visible_wrappers(viewer), pk=wrapper_id)


def changeable_or_404(viewer: Viewer, wrapper_id: UUID) -> StoredWrapper:
    wrapper = wrapper_or_404(viewer, wrapper_id)
    wrapper.ensure_changeable_by(viewer)
    return wrapper


def visible_rows(viewer: Viewer, wrapper: StoredWrapper) -> QuerySet[ExtractedPage]:
    return wrapper.rows.filter(page_filter(viewer, "capture__page__")).select_related("capture__page").order_by("pk")


def ensure_learned(wrapper: StoredWrapper) -> None:
    if not wrapper.learned:
        raise InputError(_("The wrapper is not learned yet. Wait for its job to end."))


def table_of(wrapper: StoredWrapper, records: str | None) -> Table:
    return Table(wrapper.edited, chosen_records(wrapper.edited, records))


def as_edited(wrapper: StoredWrapper, stored: Any) -> Any:
    """A row's data or boxes under today's names, without what is dropped."""
    if isinstance(stored, list):
        return [kept for item in stored if (kept := as_edited(wrapper, item)) != {}]
    if not isinstance(stored, dict):
        return stored
    return {
        wrapper.renamed.get(name, name): kept
        for name, value in stored.items()
        if name not in wrapper.dropped and (kept := as_edited(wrapper, value)) != []
    }
