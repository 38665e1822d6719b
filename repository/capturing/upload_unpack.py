"""The pages of an uploaded file, read in the job of the capture that its upload gave."""

from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from jobs.models import Job
from jobs.stored_text import storable
from pageseg.errors import InputError
from pageseg.files import warc
from pageseg.files.page_read import FilePage, first_page, read_stream
from pageseg.rules import Refusal
from repository import files
from repository.captures import add_pending_capture
from repository.capturing.capture_order import LIST_PRIORITY, Order, QueueFull, order_file, page_address
from repository.capturing.controls import Controls
from repository.file_names import update_names
from repository.locks import lock_pages, locked_collection
from repository.models import Capture, Origin
from repository.page_batches import actor_of
from repository.pages import get_or_add_page
from repository.removal import erase_captures

_MOST_NOTES = 20


class Upload:
    """One page is the capture's own. Each other one is ordered as a capture, with its own part of the file."""

    def __init__(self, job: Job, capture: Capture) -> None:
        self._job, self._capture, self._collection = job, capture, capture.page.collection
        self._category = self._collection.categories.filter(pk=job.arguments["category_id"]).first()
        self._source = capture.source
        self._stop = ""
        self.others = 0

    def unpack(self) -> FilePage:
        """The page with the capture's address, else the first. Its notes say what became of the rest."""
        skips: list[tuple[str, str]] = []
        own, wanted, name = None, self._capture.page.url, self._job.arguments["file_name"]
        with files.open_file(self._source) as file:
            for page in read_stream(file, name, lambda *skip: skips.append(skip), limits=settings.MOB_LIMITS):
                other: FilePage | None = page
                if own is None or page_address(page.url) == wanted != page_address(own.url):
                    own, other = page, own
                if other:
                    self._order(other)
        own = own or first_page(iter(()), skips)
        # Others read the notes too, so these name a record but not the file.
        passed = (f"{place.removeprefix(name)} {reason}".lstrip() for place, reason in skips)
        notes = [*self._job.arguments.get("refused", ()), *passed]
        if self.others:
            counts = {"count": self.others + 1, "added": self._job.arguments.get("added", 0) + 1}
            summary = _("Pages in the file: %(count)s. Added, each under its own address: %(added)s.") % counts
            notes[:0] = filter(None, (summary, self._stop))
            self._source = files.store(warc.write(own.archive()), ".upload")
        return replace(own, notes=(*own.notes, *notes[:_MOST_NOTES]))

    def settle(self, own: FilePage) -> None:
        """In the transaction that makes the capture ready. Until then, a second click finds it as it was ordered."""
        capture = self._capture
        if not self._job.arguments["is_address_given"] and (url := page_address(own.url)) not in ("", capture.page.url):
            collection = locked_collection(self._collection)
            if not lock_pages(collection.pages.filter(captures=capture.pk), to_delete=True):
                raise InputError(_("The page has been removed. Choose another page."))
            # Erasing this stand-in takes away the page that the upload made, unless that has other captures.
            stand_in = add_pending_capture(capture.page, capture.view, Origin.FILE, None)
            capture.page = get_or_add_page(collection, url=url, category=self._category, adder=capture.supplier)
            Capture.objects.filter(pk=capture.pk).update(page=capture.page)
            erase_captures(collection.pk, Capture.objects.filter(pk=stand_in.pk))
        if self.others:
            # So that deleting one page of a crawl leaves nothing of it in the others.
            lock_pages(self._collection.pages.filter(pk=capture.page_id))
            update_names(Capture.objects.filter(pk=capture.pk), source=self._source)

    def _order(self, page: FilePage) -> None:
        """The job's arguments keep count, so that a second run goes on where the first ended."""
        self.others += 1
        state = self._job.arguments
        if self._stop or self.others <= state.get("tried", 0):
            return
        order = Order(actor_of(self._job), self._collection, self._category, Controls.among(state), LIST_PRIORITY)
        try:
            data = warc.write(page.archive())
            with transaction.atomic():
                capture = order_file(order, data, state["file_name"], page.url, unpack=False)
                Capture.objects.filter(pk=capture.pk).update(notes=list(page.notes))
                self._record(added=state.get("added", 0) + 1)
        except (Refusal, QueueFull) as error:
            self._stop = str(error)
        except InputError as error:
            # Others read the note, and the address may be one that was taken down.
            note = _("Page %(number)s of the file: %(error)s") % {"number": self.others + 1, "error": error}
            self._record(refused=[*state.get("refused", ()), storable(note)][:_MOST_NOTES])

    def _record(self, **changes: object) -> None:
        self._job.arguments |= {"tried": self.others, **changes}
        if not Job.objects.filter(pk=self._job.pk).update(arguments=self._job.arguments):
            self._stop = _("The page has been removed. Choose another page.")
