"""A page's captures form one line of versions for each view. Whatever picks among them starts here.

The page's main view is that of its cover. Another view is shown when it is asked for, and never in its place.
A version that is trusted less never takes the place of one that is trusted more.
"""

from collections import defaultdict
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from pageseg.view import DEVICES, View, device_of_width
from repository.claims import judge, title_of, with_senders
from repository.models import Capture, Collection, Page, Status, Trust
from repository.pages import set_title
from repository.signals import trust_changed

SPEAKS_FOR_PAGE = Q(status=Status.READY, trust__lte=Trust.YIELDING)
"""The captures whose text may stand for their page's."""

_BATCH = 500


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


def with_several_captures(pages: QuerySet[Page]) -> QuerySet[Page]:
    return pages.filter(Exists(Capture.objects.filter(page=OuterRef("pk")).exclude(pk=OuterRef("cover"))))


def first_where(*conditions: Q) -> Case:
    """For `order_by`: the rows that meet the first condition, then those that meet the next, then the rest."""
    return Case(*(When(each, then=place) for place, each in enumerate(conditions)), default=len(conditions))


def main_view_first(captures: QuerySet[Capture]) -> QuerySet[Capture]:
    """The most trusted come first. Among them each view's versions come together, and the newest first."""
    return captures.order_by("trust", first_where(in_main_view()), *_views_in_order(), "-pk")


def view_by_view(captures: QuerySet[Capture], *within_a_view: str | Case) -> QuerySet[Capture]:
    """The main view is first, and in each view the newest, where `within_a_view` does not decide."""
    return captures.order_by(first_where(in_main_view()), *_views_in_order(), *within_a_view, "-pk")


@transaction.atomic(savepoint=False)
def renew_covers(collection: Collection, pages: QuerySet[Page]) -> None:
    """Works out what pages take from their captures: the cover, the title, and whether everybody may see them."""
    locking = pages.select_for_update(no_key=True, of=["self"]).order_by("pk")
    batch = list(locking[:_BATCH])
    while batch:
        _renew(collection, batch)
        batch = list(locking.filter(pk__gt=batch[-1].pk)[:_BATCH]) if len(batch) == _BATCH else []


def renew_cover(page: Page) -> dict[UUID, Trust]:
    """Call with the page locked, and read since. Gives the trust in each of its captures."""
    return _renew(page.collection, [page])


def _renew(collection: Collection, pages: list[Page]) -> dict[UUID, Trust]:
    captures: dict[UUID, list[Capture]] = defaultdict(list)
    for capture in with_senders(Capture.objects.filter(page__in=pages)):
        captures[capture.page_id].append(capture)
    trust: dict[UUID, Trust] = {}
    changed = set()
    for page in pages:
        own = captures[page.pk]
        trust |= judge(own)
        for capture in (each for each in own if each.trust != trust[each.pk]):
            capture.trust = trust[capture.pk]
            Capture.objects.filter(pk=capture.pk).update(trust=capture.trust)
            changed.add(page.pk)
        _set_cover(page, _cover_among(own, collection.usual_view))
        set_title(page, title_of(own))
    if changed:
        trust_changed.send(Page, collection=collection, page_ids=sorted(changed))
    return trust


def _cover_among(captures: list[Capture], usual: View) -> Capture | None:
    """Of the most trusted ready ones, the newest in the usual view, or else in the first view that has one."""

    def rank(capture: Capture) -> tuple[int, ...]:
        view = capture.view
        return not capture.is_ready, capture.trust, view != usual, view.dark, list(DEVICES).index(view.device)

    return min(reversed(captures), key=rank, default=None)


def _set_cover(page: Page, cover: Capture | None) -> None:
    is_withheld = cover is None or not cover.is_ready or cover.trust == Trust.HIDDEN
    chosen = cover.pk if cover else None
    if (page.cover_id, page.is_withheld) != (chosen, is_withheld):
        page.cover_id, page.is_withheld = chosen, is_withheld
        Page.objects.filter(pk=page.pk).update(cover=chosen, is_withheld=is_withheld)


def _views_in_order() -> tuple[str, Case]:
    return "dark", first_where(*(Q(device=device) for device in DEVICES))
