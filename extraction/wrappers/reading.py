"""A wrapper's records, as a viewer may see them."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.permissions import Viewer
from extraction.wrappers.models import ExtractedPage, StoredWrapper
from pageseg.errors import InputError
from pageseg.mining.wrappers.table import Table, chosen_records
from repository.visibility import capture_filter


def visible_rows(viewer: Viewer, wrapper: StoredWrapper) -> QuerySet[ExtractedPage]:
    return wrapper.rows.filter(capture_filter(viewer, "capture__")).select_related("capture__page").order_by("pk")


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
