"""Storing pages that the machine's owner has captured with `mob add`."""

from pathlib import PurePath
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pageseg.errors import InputError
from pageseg.fetch.guard import ALLOWING_FLAG
from pageseg.files.archive import FILE_ORIGIN
from pageseg.files.file_page import FilePage
from pageseg.snapshot import Snapshot
from repository.captures import add_capture, store_snapshot
from repository.locks import lock_collections
from repository.models import Capture, Collection, Origin
from repository.named_collections import get_or_add_collection
from repository.pages import get_or_add_page

CONTENT_LENGTH = 32
"""So many of a fingerprint's first characters stand for the page's content, and are the same in every view."""


class SavedPages:
    """A collection's captures of files, by their fingerprints."""

    def __init__(self, collection: Collection, *, with_private_resources: bool = False) -> None:
        """`collection` may be one that `foreseen_collection` gave, and is then made with its first page.

        `with_private_resources` passes over the captures that were refused some, so that those are made again.
        """
        self.collection = collection
        self._with_private_resources = with_private_resources
        self._known: dict[str, UUID] = {}
        self._taken_down: set[str] = set()
        self._learn(_saved_in(collection))

    def find(self, fingerprint: str) -> UUID | None:
        """Refuses a page that has been taken down, under whatever name its file had."""
        if fingerprint[:CONTENT_LENGTH] in self._taken_down:
            raise InputError(_("An admin has taken this page down. Choose another page."))
        return self._known.get(fingerprint)

    def add(self, snapshot: Snapshot, source: FilePage, fingerprint: str) -> UUID:
        """The new capture, or the one that another command has added in the meantime."""
        stored = store_snapshot(snapshot)
        url = "" if snapshot.url.startswith(FILE_ORIGIN) else snapshot.url
        file_name, origin = PurePath(source.file).name, Origin.SERVER if source.form == "address" else Origin.FILE
        with transaction.atomic():
            target = self.collection
            if target.pk is None:
                target = get_or_add_collection(target.name, public=target.public, nested=target.nested_blocks)[0]
            # The page's lock would not do: one file under two names would be two pages.
            lock_collections(target.pk)
            self._learn(_saved_in(target).filter(fingerprint__startswith=fingerprint[:CONTENT_LENGTH]))
            if (capture := self.find(fingerprint)) is None:
                page = get_or_add_page(target, url=url, source_id="" if url else f"{file_name} ({fingerprint[:8]})")
                capture = add_capture(page, stored, origin, None, fingerprint=fingerprint).pk
        self.collection, self._known[fingerprint] = target, capture
        return capture

    def _learn(self, captures: QuerySet[Capture]) -> None:
        rows = captures.order_by("pk").values_list("pk", "fingerprint", "notes", "page__taken_down")
        for capture, fingerprint, notes, taken_down in rows:
            if taken_down:
                self._taken_down.add(fingerprint[:CONTENT_LENGTH])
            elif not (self._with_private_resources and any(ALLOWING_FLAG in note for note in notes)):
                self._known[fingerprint] = capture


def _saved_in(collection: Collection) -> QuerySet[Capture]:
    made = Capture.objects.filter(page__collection__slug=collection.slug, origin__in=(Origin.FILE, Origin.SERVER))
    return made.exclude(fingerprint="")
