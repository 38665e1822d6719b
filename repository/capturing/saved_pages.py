"""Storing pages that the machine's owner has captured from files."""

from uuid import UUID

from django.db import transaction

from pageseg.capture.archive import FILE_ORIGIN
from pageseg.snapshot import Snapshot
from repository.captures import add_capture, store_snapshot
from repository.models import Capture, Collection, Origin
from repository.named_collections import get_or_add_collection
from repository.pages import get_or_add_page


def saved_captures(collection: Collection) -> dict[str, UUID]:
    """By their fingerprints."""
    saved = Capture.objects.filter(page__collection__slug=collection.slug, origin=Origin.FILE).exclude(fingerprint="")
    return dict(saved.values_list("fingerprint", "pk"))


def add_saved_page(collection: Collection, snapshot: Snapshot, file_name: str, fingerprint: str) -> Capture:
    """`collection` may be one that `foreseen_collection` gave, and is then made."""
    stored = store_snapshot(snapshot)
    url = "" if snapshot.url.startswith(FILE_ORIGIN) else snapshot.url
    with transaction.atomic():
        target = collection if collection.pk else get_or_add_collection(collection.name, public=collection.public)[0]
        page = get_or_add_page(target, url=url, source_id="" if url else f"{file_name} ({fingerprint[:8]})")
        return add_capture(page, stored, Origin.FILE, None, fingerprint=fingerprint)
