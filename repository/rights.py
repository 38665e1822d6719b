"""What a person may do in a collection that they see. What their role allows at all is in `accounts.permissions`."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, Viewer, may
from repository.models import Audience, Capture, Collection, Page, Status
from repository.visibility import visible_captures, visible_collections, visible_pages

GUEST_RULES: list[Callable[[User], Q]] = []
"""Each matches the collections in which a person segments as if they were a member."""

OTHERS_WORK_RULES: list[Callable[[User], Exists]] = []
"""Each matches the captures on which somebody else has worked."""


def collections_to_add_to(viewer: Viewer) -> QuerySet[Collection]:
    """Without other people's private places, which admins see and never fill."""
    if not (isinstance(viewer, User) and may(viewer, Action.CAPTURE)):
        return Collection.objects.none()
    return visible_collections(viewer).filter(_admitting(viewer, "who_may_add"), Q(owner=None) | Q(owner=viewer))


def collections_to_segment_in(viewer: Viewer) -> QuerySet[Collection]:
    if not (isinstance(viewer, User) and may(viewer, Action.SEGMENT)):
        return Collection.objects.none()
    return visible_collections(viewer).filter(
        _admitting(viewer, "who_may_segment", *(rule(viewer) for rule in GUEST_RULES))
    )


def may_add(viewer: Viewer, collection: Collection) -> bool:
    return collections_to_add_to(viewer).filter(pk=collection.pk).exists()


def may_segment(viewer: Viewer, collection: Collection) -> bool:
    return collections_to_segment_in(viewer).filter(pk=collection.pk).exists()


def ensure_may_add(user: User, collection: Collection) -> None:
    if may_add(user, collection):
        return
    if collection.who_may_add == Audience.NOBODY:
        message = _("“%(name)s” takes no new pages. Choose another collection, or ask an admin to open it.")
    else:
        message = _("Only members add pages to “%(name)s”. Choose another collection, or ask to be made a member.")
    raise PermissionDenied(message % {"name": collection})


def ensure_may_segment(user: User, collection: Collection) -> None:
    if may_segment(user, collection):
        return
    if collection.who_may_segment == Audience.NOBODY:
        message = _("“%(name)s” takes no new segmentations. Ask an admin to open it.")
    else:
        message = _("Only members segment the pages of “%(name)s”. Ask to be made a member, or join its campaign.")
    raise PermissionDenied(message % {"name": collection})


def known_pages(viewer: Viewer) -> QuerySet[Page]:
    """Those that the viewer may name in a request to move or delete. An admin also knows those that are taken down."""
    return Page.objects.all() if may(viewer, Action.MANAGE_REPOSITORY) else visible_pages(viewer)


def pages_with_a_stake(user: User) -> QuerySet[Page]:
    """For an admin all, and for others those that they supplied or keep in their private place."""
    if may(user, Action.MANAGE_REPOSITORY):
        return Page.objects.all()
    # With an OR instead of the union, every page would be visited.
    supplied = Capture.objects.filter(supplier=user).values("page")
    own = supplied.union(Page.objects.filter(collection__owner=user).values("pk"), all=True)
    return visible_pages(user).filter(pk__in=own)


def removable_pages(viewer: Viewer) -> QuerySet[Page]:
    """Those that the viewer may move or delete: for an admin all, and for a supplier those that are theirs alone."""
    if may(viewer, Action.MANAGE_REPOSITORY):
        return Page.objects.all()
    if not isinstance(viewer, User):
        return Page.objects.none()
    # Somebody else's failed attempt at the same address is nothing that they could lose.
    captures = Capture.objects.filter(page=OuterRef("pk")).exclude(status=Status.FAILED)
    is_untouched = ~Exists(captures.exclude(supplied_alone_by(viewer)))
    return pages_with_a_stake(viewer).filter(Q(collection__owner=viewer) | is_untouched)


def removable_captures(viewer: Viewer) -> QuerySet[Capture]:
    if may(viewer, Action.MANAGE_REPOSITORY):
        return Capture.objects.all()
    if not isinstance(viewer, User):
        return Capture.objects.none()
    return visible_captures(viewer).filter(Q(page__collection__owner=viewer) | supplied_alone_by(viewer))


def supplied_alone_by(user: User) -> Q:
    """The captures that they supplied, and on which nobody else has worked."""
    return Q(*(~rule(user) for rule in OTHERS_WORK_RULES), supplier=user)


def _admitting(user: User, setting: str, *guests: Q) -> Q:
    """Admins count as members everywhere."""
    if may(user, Action.MANAGE_REPOSITORY):
        return ~Q(**{setting: Audience.NOBODY})
    member = Q(pk__in=Collection.members.through.objects.filter(user_id=user.pk).values("collection_id"))
    return Q(**{setting: Audience.ANYBODY}) | (Q(**{setting: Audience.MEMBERS}) & Q(member, *guests, _connector=Q.OR))
