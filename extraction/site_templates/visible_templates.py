"""Templates and their pages, as a viewer may see them."""

from uuid import UUID

from django.db.models import Count, Max, Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.permissions import Viewer
from extraction.site_templates.models import PageContent, SiteTemplate
from repository.visibility import collection_filter, page_filter


def visible_templates(viewer: Viewer) -> QuerySet[SiteTemplate]:
    """Each with its `pages`, `duplicates` and `site`, the largest first."""
    shown = Q(contents__page__taken_down=False, contents__page__is_withheld=False)
    return (
        SiteTemplate.objects.filter(collection_filter(viewer, "collection__"))
        .defer("learned")
        .annotate(
            pages=Count("contents", filter=shown),
            duplicates=Count("contents", filter=shown & Q(contents__duplicate_of__taken_down=False)),
            site=Max("contents__domain", filter=shown),
        )
        .filter(pages__gt=0)
        .order_by("-pages", "pk")
    )


def template_or_404(viewer: Viewer, template_id: UUID) -> SiteTemplate:
    return get_object_or_404(visible_templates(viewer), pk=template_id)


def visible_contents(viewer: Viewer) -> QuerySet[PageContent]:
    contents = PageContent.objects.filter(page_filter(viewer, "page__"))
    return contents.select_related("page", "capture", "duplicate_of").defer("paths", "terms")


def visible_duplicates(viewer: Viewer) -> QuerySet[PageContent]:
    return visible_contents(viewer).filter(duplicate_of__taken_down=False)
