"""What a wrapper's table lacks of the pages that fit."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from extraction.wrappers.models import ExtractedPage, StoredWrapper
from pageseg.mining.wrappers import UNPLACED
from pageseg.mining.wrappers.data_keys import set_path
from pageseg.mining.wrappers.table import Table

_MOST_LISTED = 10


@dataclass(frozen=True)
class Gaps:
    without_record: int
    with_unplaced: int
    """Both count all its pages."""
    listed: list[tuple[ExtractedPage, list[str], list[str]]]
    """The table's pages and the first of those, each with what it lacks and its texts that have no field."""


def shown_gaps(
    stored: StoredWrapper, table: Table, rows: QuerySet[ExtractedPage], shown: Sequence[ExtractedPage]
) -> Gaps:
    with_unplaced, without_record = rows.filter(data__has_key=UNPLACED), rows.none()
    if table.records:
        outermost = set_path(stored.edited, table.records)[0]
        without_record = rows.exclude(data__has_key=stored.learned_names.get(outermost, outermost))
    pages = dict.fromkeys([*without_record[:_MOST_LISTED], *shown, *with_unplaced[:_MOST_LISTED]])
    lacking = ((row, table.left_out(stored.as_edited(row.data)), (row.data or {}).get(UNPLACED, [])) for row in pages)
    return Gaps(without_record.count(), with_unplaced.count(), [each for each in lacking if any(each[1:])])
