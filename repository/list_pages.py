"""Paging a long list on a page by id, which costs the same at any depth and needs no count."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest

from repository.ids import parse_id


@dataclass(frozen=True)
class Slice:
    """`components/slice_links.html` links to the neighbouring slices."""

    items: list[Any]
    newer: UUID | None
    older: UUID | None


def slice_of(request: HttpRequest, rows: QuerySet[Any], size: int = 24) -> Slice:
    """Newest first, from the address's `after` or `before`."""
    after, before = parse_id(request.GET.get("after", "")), parse_id(request.GET.get("before", ""))
    if before:
        items = list(rows.filter(pk__gt=before).order_by("pk")[: size + 1])
        has_newer, has_older, items = len(items) > size, True, items[:size][::-1]
    else:
        items = list((rows.filter(pk__lt=after) if after else rows).order_by("-pk")[: size + 1])
        has_newer, has_older, items = after is not None, len(items) > size, items[:size]
    return Slice(items, items[0].pk if items and has_newer else None, items[-1].pk if items and has_older else None)
