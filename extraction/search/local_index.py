"""This machine's full-text index, which catches up with the database before each search."""

import threading
from collections.abc import Iterable
from math import inf

from django.conf import settings
from django.db import connection

from extraction.search.models import EntriesVersion, SearchEntry
from pageseg.mining.search.index import SearchIndex
from pageseg.mining.search.passages import Passage, SearchPage

_catching_up = threading.Lock()


def current_index(seconds: float = inf) -> tuple[SearchIndex, bool]:
    """The index, and whether it is whole. What the time does not allow is finished in the background."""
    index = SearchIndex(settings.MOB_DATA / "search-index")
    versions = {str(pk): token for pk, token in EntriesVersion.objects.values_list("pk", "token")}
    is_whole = index.follow(versions, _keys_of, load_pages, seconds)
    if not is_whole and _catching_up.acquire(blocking=False):
        threading.Thread(target=_catch_up, name="search-index", daemon=True).start()
    return index, is_whole


def load_pages(keys: list[int]) -> dict[int, SearchPage]:
    rows = SearchEntry.objects.filter(pk__in=keys).values_list("pk", "title", "passages")
    return {key: SearchPage(title, list(map(Passage._make, passages))) for key, title, passages in rows}


def _keys_of(scope: str) -> Iterable[int]:
    return SearchEntry.objects.filter(collection_id=scope).values_list("pk", flat=True)


def _catch_up() -> None:
    try:
        current_index()
    finally:
        _catching_up.release()
        connection.close()
