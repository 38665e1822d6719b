"""Asking for captures. Each is pending until its job has run."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, may
from jobs.double_clicks import under_way
from jobs.models import Job
from jobs.service import latest_job, start_job
from jobs.stored_text import storable
from pageseg.addresses import normalise_url, web_address
from pageseg.errors import InputError
from pageseg.files.archive import FILE_ORIGIN
from pageseg.files.compression import DAMAGE, PIECE, Allowance, peeked, unpacked
from pageseg.files.kinds import kind_of
from pageseg.rules import Refusal
from pageseg.view import View
from repository import files
from repository.captures import add_pending_capture
from repository.capturing.controls import Controls
from repository.models import Capture, Category, Collection, Origin, Page, Status
from repository.pages import get_or_add_page, with_any_url
from repository.quota import ensure_room
from repository.rights import ensure_may_add
from repository.versions import in_view
from repository.visibility import is_shown

CAPTURE_JOB, FILL_JOB = "capturing.capture", "capturing.fill"
MOST_WAITING = 1_000
"""How many captures one person, other than an admin, may have waiting."""

# Somebody who has just added a page waits for it, so it goes before lists, and lists go before imports.
LIST_PRIORITY, FILL_PRIORITY = -1, -2

_ADDRESS_HEADERS = {
    "mhtml": re.compile(rb"Content-Location: *(\S+)\r?\n(?![ \t])", re.IGNORECASE),
    "crawl": re.compile(
        rb"\nWARC-Target-URI: *<?([^\s>]++)(?<!/robots\.txt)>?\r\n(?:.+\r\n){0,40}+\r\n"
        rb"HTTP/\S+ 200(?:[^\n]*\n(?!\r)){1,80}?Content-Type: *text/html",
        re.IGNORECASE,
    ),
}


class QueueFull(InputError):
    pass


@dataclass(frozen=True)
class Order:
    """Only one that its supplier may give, and that a browser can carry out, can be made."""

    supplier: User
    collection: Collection
    category: Category | None = None
    controls: Controls = Controls()  # noqa: RUF009
    priority: int = 0

    def __post_init__(self) -> None:
        ensure_may_add(self.supplier, self.collection)
        self.controls.options(self.collection)

    @property
    def view(self) -> View:
        return self.controls.view(self.collection)


def known_captures(order: Order, addresses: list[str]) -> QuerySet[Capture]:
    """The ready captures that these addresses have in the order's collection and view."""
    pages = with_any_url(order.collection.pages.filter(taken_down=False), map(web_address, addresses))
    return Capture.objects.filter(in_view(order.view), is_shown(), page__in=pages)


@transaction.atomic
def order_address(order: Order, address: str) -> Capture:
    page = get_or_add_page(order.collection, url=web_address(address), category=order.category, adder=order.supplier)
    return _queue(order, page, Origin.SERVER)


def order_file(order: Order, data: bytes, name: str, address: str = "", *, unpack: bool = True) -> Capture:
    """The page is `address`, else the one that an archive names, else the file itself.

    With `unpack`, the capture's job orders the file's other pages, and corrects the address that its start gave.
    """
    name = storable(PurePosixPath(name).name) or "page.html"
    url = web_address(address) if address else _sniffed_address(data)
    try:
        ensure_room(order.supplier, len(data))
    except Refusal:
        # A second click needs no more room than the first took.
        if not _unready_of(order.supplier).filter(source=files.name_of(data, ".upload")).exists():
            raise
    source = files.store(data, ".upload")
    source_id = "" if url else f"{name} ({PurePosixPath(source).name[:8]})"
    with transaction.atomic():
        page = get_or_add_page(
            order.collection, url=url, source_id=source_id, category=order.category, adder=order.supplier
        )
        upload = {"is_address_given": bool(address), "category_id": order.category and order.category.pk}
        return _queue(order, page, Origin.FILE, source, file_name=name, **(upload if unpack else {}))


@transaction.atomic
def order_again(capture: Capture, user: User) -> Capture:
    """A new version in the same view, made as this one was."""
    page, job = _locked_page(capture), job_of(capture)
    if not page.url:
        raise InputError(_("This page has no address. Add it again as a file."))
    controls = Controls.among(job.arguments if job else {}).giving(capture.view, page.collection)
    return _queue(Order(user, page.collection, controls=controls), page, Origin.SERVER)


def start_filling(capture: Capture) -> Job | None:
    """Queues the rendering of an imported capture's `source`, if it has one and lacks a part."""
    if not lacks_parts(capture):
        return None
    arguments, collection = {"capture_id": str(capture.pk)}, capture.page.collection
    return start_job(FILL_JOB, arguments, collection=collection, subject=capture.pk, priority=FILL_PRIORITY)


def unfinished_fillings(collection_slug: str) -> QuerySet[Job]:
    """Newest first, because workers start from the oldest."""
    return Job.objects.filter(under_way(), kind=FILL_JOB, collection__slug=collection_slug).order_by("-pk")


def lacks_parts(capture: Capture) -> bool:
    is_whole = all((capture.screenshot, capture.layout, capture.html, capture.warc)) and not capture.layout_is_bare
    return capture.is_ready and bool(capture.source) and not is_whole


@transaction.atomic
def retry(capture: Capture, user: User, priority: int = 0) -> None:
    """Does nothing to a capture that has not failed."""
    collection = _locked_page(capture).collection
    ensure_may_add(user, collection)
    if Capture.objects.filter(pk=capture.pk, status=Status.FAILED).update(status=Status.PENDING, reason=""):
        earlier = job_of(capture)
        arguments = earlier.arguments if earlier else {"capture_id": str(capture.pk)}
        start_job(CAPTURE_JOB, arguments, owner=user, collection=collection, subject=capture.pk, priority=priority)
    capture.refresh_from_db(fields=["status", "reason"])


def job_of(capture: Capture) -> Job | None:
    return latest_job(CAPTURE_JOB, capture.pk)


def keep_controls(order: Order, capture: Capture) -> None:
    """For a ready capture that had no job. The next version is made as its job says, so it gets one that only tells."""
    if order.controls != Controls():
        arguments = {"capture_id": str(capture.pk), **order.controls.to_json()}
        start_job(CAPTURE_JOB, arguments, owner=order.supplier, collection=order.collection, subject=capture.pk)


def _locked_page(capture: Capture) -> Page:
    """As it is now: it may have been moved since the capture was read."""
    page = Page.objects.select_for_update(no_key=True).filter(pk=capture.page_id, taken_down=False).first()
    if page is None or not page.captures.filter(pk=capture.pk).exists():
        raise InputError(_("The page has been removed. Choose another page."))
    return page


def _queue(order: Order, page: Page, origin: str, source: str = "", **details: object) -> Capture:
    """Call with the page locked. Asking twice, as with a double click, gives one capture."""
    if same := _same_order(order, page, source):
        retry(same, order.supplier, order.priority)
        return same
    supplier = order.supplier
    waiting = Capture.objects.filter(supplier=supplier, status=Status.PENDING)
    if not may(supplier, Action.CAPTURE_IN_BULK) and waiting.count() >= MOST_WAITING:
        raise QueueFull(
            _("You have %(count)s captures waiting. Add more when they are done.") % {"count": MOST_WAITING}
        )
    if not source:
        # Its size is known only once it is made.
        ensure_room(supplier, 1)
    capture = add_pending_capture(page, order.view, origin, supplier, source=source)
    arguments = {"capture_id": str(capture.pk), **details, **order.controls.to_json()}
    start_job(
        CAPTURE_JOB, arguments, owner=supplier, collection=order.collection, subject=capture.pk, priority=order.priority
    )
    return capture


def _same_order(order: Order, page: Page, source: str) -> Capture | None:
    """Only among the supplier's own, since nobody else sees a capture until it is ready."""
    wanted = order.controls.options(order.collection)
    for capture in _unready_of(order.supplier).filter(page=page, source=source).order_by("pk"):
        if (job := job_of(capture)) and Controls.among(job.arguments).options(order.collection) == wanted:
            # It may stand at the end of a long list, and now somebody waits for it.
            Job.objects.filter(pk=job.pk, priority__lt=order.priority).update(priority=order.priority)
            return capture
    return None


def _unready_of(supplier: User) -> QuerySet[Capture]:
    return Capture.objects.filter(supplier=supplier).exclude(status=Status.READY)


def page_address(url: str) -> str:
    """As a collection has it. Empty for a page that is known only by its file."""
    try:
        return "" if url.startswith(FILE_ORIGIN) else normalise_url(url)
    except InputError:
        return ""


def _sniffed_address(data: bytes) -> str:
    """A guess from the headers at the file's start, since a request does no heavy work."""
    try:
        start = peeked(unpacked(iter([data[:PIECE]]), Allowance(settings.MOB_LIMITS)), PIECE)[0]
    except (InputError, *DAMAGE):
        # The job meets the same fault, and the capture fails with it as its reason.
        return ""
    header = _ADDRESS_HEADERS.get(kind_of(start))
    return page_address(found[1].decode(errors="replace")) if header and (found := header.search(start)) else ""
