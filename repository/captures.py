"""Storing and loading the parts of a capture."""

from dataclasses import dataclass, replace

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from jobs.stored_messages import in_readers_language
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.formats import layout_json
from pageseg.layout import Layout
from pageseg.snapshot import Snapshot
from pageseg.view import View, device_of_width
from repository import files
from repository.models import Capture, Page, Status
from repository.pages import LONGEST_TITLE
from repository.quota import charge, ensure_room
from repository.signals import capture_changed
from repository.versions import first_where, renew_cover, view_at
from repository.visibility import is_shown

SIZE_TOLERANCE = 30
PARTS = ("screenshot", "layout", "html", "warc")


@dataclass(frozen=True)
class StoredSnapshot:
    """A snapshot whose parts are in the file store. `parts` maps each one present to its name."""

    width: int
    height: int
    title: str
    parts: dict[str, str]
    layout_is_bare: bool
    notes: list[str]
    told: View = View()  # noqa: RUF009
    """The device and scheme that its layout names."""
    least_bytes: int = 0
    """What its parts take at least, where they are still to be stored."""

    @classmethod
    def without_parts(cls, snapshot: Snapshot) -> "StoredSnapshot":
        told = snapshot.layout.view if snapshot.layout else View()
        return cls(snapshot.width, snapshot.height, snapshot.title, {}, False, [], told, _least_bytes(snapshot))

    @property
    def view(self) -> View:
        return view_at(self.width, self.told)


def store_snapshot(snapshot: Snapshot, supplier: User | None = None) -> StoredSnapshot:
    """Writes the files. It is slow, so call it before the transaction that adds or fills the capture."""
    check_size(snapshot.width, snapshot.height)
    layout = snapshot.layout
    contents = {
        "screenshot": (snapshot.screenshot, ".png"),
        "layout": (layout and layout_json.write(layout), ".json"),
        "html": (snapshot.html and snapshot.html.encode(errors="replace"), ".html"),
        "warc": (snapshot.warc, ".warc.gz"),
    }
    ensure_room(supplier, sum(len(data) for data, _suffix in contents.values() if isinstance(data, bytes)))
    parts = {part: files.store(data, suffix) for part, (data, suffix) in contents.items() if isinstance(data, bytes)}
    is_bare = layout is not None and layout.is_bare
    notes = [storable(note) for note in snapshot.notes]
    return replace(StoredSnapshot.without_parts(snapshot), parts=parts, layout_is_bare=is_bare, notes=notes)


def check_size(width: float, height: float) -> None:
    limits = settings.MOB_LIMITS
    if not (1 <= width <= limits.width and 1 <= height <= limits.height):
        sizes = {"width": width, "height": height, "widest": limits.width, "tallest": limits.height}
        raise InputError(
            _("The page is %(width)s × %(height)s px. Use one of at most %(widest)s × %(tallest)s.") % sizes
        )


@transaction.atomic(savepoint=False)
def add_capture(
    page: Page, stored: StoredSnapshot, origin: str, supplier: User | None, *, source: str = "", fingerprint: str = ""
) -> Capture:
    """A new, ready version of the page in the snapshot's view."""
    ensure_room(supplier, stored.least_bytes)
    capture = Capture.objects.create(
        page=page,
        origin=origin,
        supplier=supplier,
        # A new page may have been given its title ahead of its capture.
        title=_title_of(stored) or ("" if page.cover_id else page.title),
        stored_bytes=0,
        width=stored.width,
        height=stored.height,
        device=stored.view.device,
        dark=stored.view.dark,
        layout_is_bare=stored.layout_is_bare,
        notes=stored.notes,
        source=source,
        fingerprint=fingerprint,
        **stored.parts,
    )
    _announce(capture)
    return capture


def add_pending_capture(page: Page, view: View, origin: str, supplier: User | None, *, source: str = "") -> Capture:
    """A version that is still to be made. `fill_capture` makes it ready."""
    capture = Capture(page=page, origin=origin, supplier=supplier, source=source, status=Status.PENDING, stored_bytes=0)
    capture.view = view
    capture.save(force_insert=True)
    renew_cover(page)
    charge(capture)
    return capture


@transaction.atomic
def fill_capture(capture: Capture, stored: StoredSnapshot) -> Capture:
    """Gives a capture the parts that it lacks. Those that it has never change, nor does a ready one's size or view."""
    # The page first, in the order in which uploads lock.
    page = Page.objects.select_for_update(no_key=True).filter(pk=capture.page_id).first()
    current = Capture.objects.select_for_update(no_key=True).filter(pk=capture.pk).first()
    if page is None or current is None:
        raise InputError(_("The page has been removed. Choose another page."))
    capture = current
    capture.page, capture.title = page, capture.title or _title_of(stored)
    if not capture.is_ready:
        capture.width, capture.height, capture.view = stored.width, stored.height, stored.view
        capture.status, capture.reason = Status.READY, ""
    if "layout" in stored.parts and (not capture.layout or (capture.layout_is_bare and not stored.layout_is_bare)):
        capture.layout, capture.layout_is_bare = stored.parts["layout"], stored.layout_is_bare
    for part, name in stored.parts.items():
        setattr(capture, part, getattr(capture, part) or name)
    known = {in_readers_language(note) for note in capture.notes}
    capture.notes += [note for note in stored.notes if in_readers_language(note) not in known]
    capture.changed_at = timezone.now()
    capture.save()
    _announce(capture)
    return capture


def capture_of_size(page: Page, width: float, height: float) -> Capture | None:
    """The page's capture whose width and height are within 30 px: the most trusted, in the plain view, the newest."""
    near = page.captures.filter(
        is_shown(),
        width__range=(width - SIZE_TOLERANCE, width + SIZE_TOLERANCE),
        height__range=(height - SIZE_TOLERANCE, height + SIZE_TOLERANCE),
    )
    return near.order_by("trust", "dark", first_where(Q(device=device_of_width(width))), "-pk").first()


def load_layout(capture: Capture) -> Layout | None:
    return layout_json.read(files.read(capture.layout), settings.MOB_LIMITS) if capture.layout else None


def load_snapshot(capture: Capture, parts: tuple[str, ...] = PARTS) -> Snapshot:
    """Reads only the named parts."""

    def read(part: str) -> bytes | None:
        name = getattr(capture, part)
        return files.read(name) if name and part in parts else None

    html = read("html")
    return Snapshot(
        capture.width,
        capture.height,
        capture.page.url,
        capture.page.title,
        screenshot=read("screenshot"),
        layout=load_layout(capture) if "layout" in parts else None,
        html=html.decode() if html is not None else None,
        warc=read("warc"),
        notes=tuple(capture.notes),
    )


def _least_bytes(snapshot: Snapshot) -> int:
    return sum(len(part) for part in (snapshot.screenshot, snapshot.html, snapshot.warc) if part)


def _title_of(stored: StoredSnapshot) -> str:
    return storable(stored.title)[:LONGEST_TITLE]


def _announce(capture: Capture) -> None:
    capture.trust = renew_cover(capture.page)[capture.pk]
    capture_changed.send(Capture, capture=capture)
    charge(capture)
