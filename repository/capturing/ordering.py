"""Asking for captures. Each is pending until its job has run."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, may
from pageseg.addresses import normalise_url, web_address
from pageseg.errors import InputError
from repository import files
from repository.captures import add_pending_capture
from repository.jobs.models import Job, State
from repository.jobs.service import latest_job, start_job
from repository.models import Capture, Category, Collection, Origin, Page, Status
from repository.pages import get_or_add_page, storable

CAPTURE_JOB, LIST_JOB, FILL_JOB = "capturing.capture", "capturing.list", "capturing.fill"
MOST_WAITING = 1_000
"""How many captures one person, other than an admin, may have waiting."""

# Somebody who has just added a page waits for it, so it goes before lists, and lists go before imports.
LIST_PRIORITY, FILL_PRIORITY = -1, -2


@dataclass(frozen=True)
class Order:
    supplier: User | None
    collection: Collection
    category: Category | None = None
    hide_cookie_dialogs: bool = True
    priority: int = 0


@transaction.atomic
def order_address(order: Order, address: str) -> Capture:
    page = get_or_add_page(order.collection, url=web_address(address), category=order.category)
    return _queue(order, page, Origin.SERVER)


def order_file(order: Order, data: bytes, name: str, address: str = "") -> Capture:
    """The page is `address`, else the one that an archive names, else the file itself."""
    name = storable(PurePosixPath(name).name) or "page.html"
    url = web_address(address) if address else _archived_address(data, name)
    source = files.store(data, ".upload")
    source_id = "" if url else f"{name} ({PurePosixPath(source).name[:8]})"
    with transaction.atomic():
        page = get_or_add_page(order.collection, url=url, source_id=source_id, category=order.category)
        return _queue(order, page, Origin.FILE, source, name)


def order_list(order: Order, addresses: list[str]) -> Job:
    arguments = {
        "addresses": addresses,
        "category_id": order.category and order.category.pk,
        "hide_cookie_dialogs": order.hide_cookie_dialogs,
    }
    return start_job(LIST_JOB, arguments, owner=order.supplier, collection=order.collection)


def start_filling(capture: Capture) -> Job | None:
    """Queues the rendering of an imported capture's `source`, if it has one and lacks a part."""
    if not lacks_parts(capture):
        return None
    arguments, collection = {"capture_id": str(capture.pk)}, capture.page.collection
    return start_job(FILL_JOB, arguments, collection=collection, subject=capture.pk, priority=FILL_PRIORITY)


def unfinished_fillings(collection_slug: str) -> QuerySet[Job]:
    """Newest first, because workers start from the oldest."""
    jobs = Job.objects.filter(kind=FILL_JOB, collection__slug=collection_slug)
    return jobs.filter(state__in=(State.QUEUED, State.RUNNING)).order_by("-pk")


def lacks_parts(capture: Capture) -> bool:
    is_whole = all((capture.screenshot, capture.layout, capture.html, capture.warc)) and not capture.layout_is_bare
    return capture.is_ready and bool(capture.source) and not is_whole


@transaction.atomic
def retry(capture: Capture, user: User, priority: int = 0) -> None:
    """Does nothing to a capture that has not failed."""
    if Capture.objects.filter(pk=capture.pk, status=Status.FAILED).update(status=Status.PENDING, reason=""):
        earlier = job_of(capture)
        arguments = earlier.arguments if earlier else {"capture_id": str(capture.pk)}
        collection = capture.page.collection
        start_job(CAPTURE_JOB, arguments, owner=user, collection=collection, subject=capture.pk, priority=priority)
    capture.refresh_from_db(fields=["status", "reason"])


def job_of(capture: Capture) -> Job | None:
    return latest_job(CAPTURE_JOB, capture.pk)


def _queue(order: Order, page: Page, origin: str, source: str = "", file_name: str = "") -> Capture:
    supplier = order.supplier
    is_limited = supplier and not may(supplier, Action.CAPTURE_IN_BULK)
    if is_limited and Capture.objects.filter(supplier=supplier, status=Status.PENDING).count() >= MOST_WAITING:
        raise InputError(
            _("You have %(count)s captures waiting. Add more when they are done.") % {"count": MOST_WAITING}
        )
    capture = add_pending_capture(page, origin, supplier, source=source)
    arguments = {
        "capture_id": str(capture.pk),
        "file_name": file_name,
        "hide_cookie_dialogs": order.hide_cookie_dialogs,
    }
    start_job(
        CAPTURE_JOB, arguments, owner=supplier, collection=order.collection, subject=capture.pk, priority=order.priority
    )
    return capture


def _archived_address(data: bytes, name: str) -> str:
    from pageseg.capture.archive import FILE_ORIGIN
    from pageseg.capture.files import kind_of, origin_of

    try:
        if kind_of(data, name) == "html":
            return ""
        url = origin_of(data, name, limits=settings.MOB_LIMITS).url
        return "" if url.startswith(FILE_ORIGIN) else normalise_url(url)
    except InputError:
        # The job meets the same fault, and the capture fails with it as its reason.
        return ""
