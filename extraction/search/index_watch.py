"""Taking erased pages out of this machine's index without waiting for a search."""

import logging
import threading
import time

from django.db import connection

from extraction.search.stale_entries import index_folder

logger = logging.getLogger(__name__)

_SECONDS = 10


def purge_search_index() -> None:
    if index_folder().exists():
        from extraction.search.local_index import purge_index

        purge_index()


def start_watching() -> None:
    """For a web server, whose disk no worker may share."""

    def watch() -> None:
        while True:
            time.sleep(_SECONDS)
            try:
                purge_search_index()
            except Exception:
                logger.exception("The search index could not be brought up to date")
            connection.close()

    threading.Thread(target=watch, name="index-watch", daemon=True).start()
