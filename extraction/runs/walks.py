"""A run that walks a site from a start address, instead of reading its collection's pages."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pageseg.fetch.polite import checked_host
from pageseg.mining.site_walk import Journey

USUALLY_FETCHED = 50
MOST_FETCHED = 200
MOST_HOSTS = 20


def checked_journey(asked: Mapping[str, Any]) -> dict[str, Any] | None:
    """The arguments of the `Journey` that was asked for, if any."""
    if not asked.get("start"):
        return None
    hosts = tuple(map(checked_host, asked.get("hosts", ())))
    max_pages = asked.get("max_pages") or USUALLY_FETCHED
    return asdict(Journey(asked["start"], query=asked.get("query", ""), hosts=hosts, max_pages=max_pages))
