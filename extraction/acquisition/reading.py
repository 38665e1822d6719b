"""An acquisition's results, as a viewer may see them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from accounts.permissions import Viewer
from extraction.acquisition.models import AcquiredPage, Acquisition
from repository.visibility import capture_filter

if TYPE_CHECKING:
    from pageseg.mining.acquisition.domain import Domain


def visible_rows(viewer: Viewer, acquisition: Acquisition) -> QuerySet[AcquiredPage]:
    return acquisition.rows.filter(Q(capture=None) | capture_filter(viewer, "capture__")).order_by("pk")


def known_domain(acquisition: Acquisition) -> Domain:
    from pageseg.mining.acquisition import read_ontology
    from pageseg.mining.acquisition.domain import Domain

    return Domain(read_ontology(acquisition.ontology), acquisition.known.encode())


def filled_domain(viewer: Viewer, acquisition: Acquisition) -> Domain:
    """Filled when it is asked for, so that a page which has been taken down leaves nothing in it."""
    domain = known_domain(acquisition)
    for normalised, url in visible_rows(viewer, acquisition).values_list("normalised", "url").iterator():
        domain.add(normalised, url)
    return domain
