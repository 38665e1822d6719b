"""A page's captures form one line of versions for each view. Whatever picks among them starts here.

The page's main view is that of its cover. Another view is shown when it is asked for, and never in its place.
"""

from dataclasses import replace

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When

from pageseg.view import DEVICES, View, device_of_width
from repository.models import Capture, Collection, Page, Status


def view_at(width: float, told: View) -> View:
    """The view of a page that was told of this device and scheme. A narrow desktop window gets a smaller one's."""
    return replace(told, device=device_of_width(width)) if told.device == "desktop" else told


def in_view(view: View, path: str = "") -> Q:
    """For any model that reaches a capture by `path`, such as `"capture__"`."""
    return Q(**{f"{path}device": view.device, f"{path}dark": view.dark})


def in_main_view(path: str = "") -> Q:
    return Q(**{f"{path}{name}": F(f"{path}page__cover__{name}") for name in ("device", "dark")})


def versions_of(capture: Capture) -> QuerySet[Capture]:
    """It is among them."""
    return Capture.objects.filter(in_view(capture.view), page=capture.page_id)


def first_where(*conditions: Q) -> Case:
    """For `order_by`: the rows that meet the first condition, then those that meet the next, then the rest."""
    return Case(*(When(each, then=place) for place, each in enumerate(conditions)), default=len(conditions))


def main_view_first(captures: QuerySet[Capture], *within_a_view: str | Case) -> QuerySet[Capture]:
    """Each view's versions come together, and the newest first where `within_a_view` does not decide."""
    return captures.order_by(first_where(in_main_view()), *_views_in_order(), *within_a_view, "-pk")


def renew_covers(collection: Collection, pages: QuerySet[Page]) -> None:
    """A cover is the newest ready capture in the collection's usual view, or else in the first view that has one."""
    ranked = Capture.objects.filter(page=OuterRef("pk")).order_by(
        first_where(Q(status=Status.READY)), first_where(in_view(collection.usual_view)), *_views_in_order(), "-pk"
    )
    pages.update(cover=Subquery(ranked.values("pk")[:1]))


def renew_cover(page: Page) -> None:
    """Call with the page locked."""
    renew_covers(page.collection, Page.objects.filter(pk=page.pk))
    page.refresh_from_db(fields=["cover"])


def _views_in_order() -> tuple[str, Case]:
    return "dark", first_where(*(Q(device=device) for device in DEVICES))
