"""The records of a small data set."""

from pageseg.formats.records import PageRecord, SegmentationRecord
from pageseg.snapshot import Snapshot
from tests.support.site import ARTICLE, HEADER

URL = "https://example.org/a"


def work(name="reader-1", *blocks, kind="manual"):
    return SegmentationRecord(kind, name, blocks or (HEADER, ARTICLE))


def page(*segmentations, id="p1", capture="", **parts):
    snapshot = Snapshot(**{"width": 1000, "height": 2000, **parts})
    return PageRecord(id, snapshot, segmentations or (work(),), capture=capture, place=f"set.json, {id}")
