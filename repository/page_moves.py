"""Moving pages, with their versions and all work on them, to another collection or category."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import audit
from accounts.models import User
from accounts.permissions import Action, may
from jobs.kinds import job_kind
from jobs.models import Job
from jobs.progress import Progress
from pageseg.errors import InputError
from repository.claims import HONEST_WORK_RULES
from repository.collections import find_category, get_or_add_category
from repository.locks import locked_collection
from repository.models import Capture, Category, Collection, Page, Status
from repository.page_batches import actor_of, lock_removable, removable_ids, treat_in_batches, treat_or_start_job
from repository.removal import erase_captures
from repository.rights import ensure_may_add, ensure_may_segment
from repository.signals import pages_moved
from repository.versions import renew_covers

MOVE_PAGES = "repository.move_pages"

MOVE_CHECKS: list[Callable[[QuerySet[Page], Collection], None]] = []
"""An upper app, which knows the pages' work, refuses their move to a collection by raising InputError."""


def move_pages(actor: User, pages: QuerySet[Page], target: Collection) -> Job | None:
    """Gives the job where they are too many to move at once. Those that are in the target already stay as they are."""
    pages = pages.exclude(collection=target)
    page_ids = removable_ids(actor, pages)
    if not page_ids:
        return None
    _ensure_movable(actor, pages, target)
    return treat_or_start_job(MOVE_PAGES, actor, page_ids, partial(_move_batch, actor, target), target)


@transaction.atomic
def set_category(actor: User, page_id: UUID, name: str) -> None:
    """An empty name leaves the page with none."""
    for page in lock_removable(actor, [page_id]):
        category = find_category(page.collection, name) if name else None
        if name and category is None:
            raise InputError(
                _("The collection has no such category. Choose one of its own, or ask an admin to add it.")
            )
        Page.objects.filter(pk=page.pk).update(category=category)
        audit.record(actor, "page.category", page.pk, page=page.url or page.source_id, category=category or "")


@job_kind(MOVE_PAGES, gettext_lazy("Move pages"))
def _move_many(progress: Progress, page_ids: list[str]) -> dict[str, str]:
    target = progress.job.collection
    assert target is not None
    treat_in_batches(progress, page_ids, partial(_move_batch, actor_of(progress.job), target))
    return {"url": target.get_absolute_url()}


def _move_batch(actor: User, target: Collection, page_ids: list[UUID]) -> int:
    pages = [page for page in lock_removable(actor, page_ids, target) if page.collection != target]
    current, moving = locked_collection(target), Page.objects.filter(pk__in=[page.pk for page in pages])
    _ensure_movable(actor, moving, current)
    erase_captures(
        current.pk, Capture.objects.filter(page__in=_only_failed(current).filter(key__in=moving.values("key")))
    )
    for source in {page.collection for page in pages}:
        _move(actor, [page for page in pages if page.collection == source], source, current)
    return Page.objects.filter(pk__in=page_ids).exclude(collection=target).count()


def _move(actor: User, pages: list[Page], source: Collection, target: Collection) -> None:
    page_ids = [page.pk for page in pages]
    for category in {page.category for page in pages}:
        alike = Page.objects.filter(pk__in=[page.pk for page in pages if page.category == category])
        alike.update(collection=target, category=category and _category_in(target, category, actor))
    counted = sum(not page.taken_down for page in pages)
    Collection.objects.filter(pk=source.pk).update(page_count=F("page_count") - counted)
    Collection.objects.filter(pk=target.pk).update(page_count=F("page_count") + counted)
    capture_ids = Capture.objects.filter(page__in=page_ids).values_list("pk", flat=True)
    Job.objects.filter(collection=source, subject__in=[str(pk) for pk in capture_ids]).update(collection=target)
    renew_covers(target, Page.objects.filter(pk__in=page_ids))
    route = {"was": source.slug, "now": target.slug}
    audit.record_many(actor, "page.move", ((page.pk, {"page": page.url or page.source_id, **route}) for page in pages))
    pages_moved.send(Page, page_ids=page_ids, source=source, target=target)


def _category_in(target: Collection, category: Category, actor: User) -> Category | None:
    """Only an admin makes categories. A private place takes any, so that moving a page back finds its own again."""
    if may(actor, Action.MANAGE_REPOSITORY) or target.owner_id:
        return get_or_add_category(target, category.name, actor)
    return find_category(target, category.name)


def _ensure_movable(actor: User, pages: QuerySet[Page], target: Collection) -> None:
    ensure_may_add(actor, target)
    captures = Capture.objects.filter(page__in=pages)
    # Otherwise a supplier could segment a page elsewhere, and bring their vote in with it.
    if not may(actor, Action.MANAGE_REPOSITORY) and any(captures.filter(rule()).exists() for rule in HONEST_WORK_RULES):
        ensure_may_segment(actor, target)
    _ensure_no_namesake(pages, target)
    for check in MOVE_CHECKS:
        check(pages, target)


def _only_failed(collection: Collection) -> QuerySet[Page]:
    """Pages that never came to be, and so give way to one that arrives."""
    standing = Capture.objects.filter(page=OuterRef("pk")).exclude(status=Status.FAILED)
    return collection.pages.filter(~Exists(standing), is_withheld=True, taken_down=False)


def _ensure_no_namesake(pages: QuerySet[Page], target: Collection) -> None:
    """A collection has one page for each address. Merging two could not be undone."""
    repeated = pages.order_by().values("key").annotate(times=Count("pk")).filter(times__gt=1).values("key")
    if page := pages.filter(key__in=repeated).first():
        raise InputError(_("Two of these pages are “%(page)s”. Move only one of them.") % {"page": page.url or page})
    if page := pages.filter(key__in=target.pages.exclude(pk__in=_only_failed(target)).values("key")).first():
        message = _("“%(name)s” already has the page “%(page)s”. Delete one of the two, or leave this one out.")
        raise InputError(message % {"name": target, "page": page.url or page})
