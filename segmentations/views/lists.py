"""The filter that segmentations add to the lists of pages."""

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from repository.models import Page
from segmentations.models import Kind, Segmentation


def by_work_done(request: HttpRequest, pages: QuerySet[Page]) -> QuerySet[Page]:
    work = Segmentation.objects.filter(capture__page=OuterRef("pk"), kind=Kind.MANUAL)
    match request.GET.get("work"):
        case "some":
            return pages.filter(Exists(work.filter(is_set_aside=False)))
        case "none":
            return pages.filter(~Exists(work.filter(is_set_aside=False)), has_work=False)
        case "mine" if request.user.is_authenticated:
            return pages.filter(Exists(work.filter(author=request.user)))
        case "not-mine" if request.user.is_authenticated:
            return pages.filter(~Exists(work.filter(author=request.user)))
    return pages
