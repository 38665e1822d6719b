"""This machine's full-text index, which catches up with the database before each search."""

import hashlib
import threading
from collections.abc import Iterable
from math import inf
from pathlib import Path

from django.db import connection

from accounts.full_disk import is_disk_full
from extraction.search.models import EntriesVersion, SearchEntry
from extraction.search.stale_entries import index_folder
from pageseg.mining.search.index import SearchIndex
from pageseg.mining.search.passages import Passage, SearchPage

_SECONDS_IN_A_SWEEP = 0.2
_SECONDS_AT_A_STRETCH = 10
_THREAD = "search-index"

_catching_up = threading.Lock()
_purged_after: dict[Path, list[tuple[int, str]]] = {}


def current_index(seconds: float = inf) -> tuple[SearchIndex, bool]:
    """The index, and whether it is whole. What the time does not allow is finished in the background."""
    index = SearchIndex(index_folder())
    rows = list(EntriesVersion.objects.order_by("pk").values_list("pk", "token", "erasure"))
    versions = {str(pk): token for pk, token, _ in rows}
    erasures = hashlib.sha256("".join(erasure for _, _, erasure in rows).encode()).hexdigest()
    try:
        is_whole = index.follow(versions, _keys_of, load_pages, seconds, erasures)
    except OSError as error:
        # A reader searches what the index has. The background thread would try again without end.
        if not is_disk_full(error) or threading.current_thread().name == _THREAD:
            raise
        return index, False
    if not is_whole and _catching_up.acquire(blocking=False):
        threading.Thread(target=_catch_up, name=_THREAD, daemon=True).start()
    return index, is_whole


def purge_index() -> None:
    """After an erasure or a deleted collection, the index must not wait for a search."""
    erasures = list(EntriesVersion.objects.order_by("pk").values_list("pk", "erasure"))
    if _purged_after.get(index_folder()) != erasures and current_index(_SECONDS_IN_A_SWEEP)[1]:
        _purged_after[index_folder()] = erasures


def load_pages(keys: list[int]) -> dict[int, SearchPage]:
    rows = SearchEntry.objects.filter(pk__in=keys).values_list("pk", "title", "passages")
    return {key: SearchPage(title, [Passage(*each) for each in passages]) for key, title, passages in rows}


def _keys_of(scope: str) -> Iterable[int]:
    return SearchEntry.objects.filter(collection_id=scope).values_list("pk", flat=True)


def _catch_up() -> None:
    try:
        # In stretches, so that an erasure does not wait for the end of a long build.
        while not current_index(_SECONDS_AT_A_STRETCH)[1]:
            pass
    finally:
        _catching_up.release()
        connection.close()
