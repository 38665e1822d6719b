"""The records of a small data set."""

from pageseg.formats.records import PageRecord, SegmentationRecord
from pageseg.snapshot import Snapshot
from segmentations.exchange.models import Import
from segmentations.exchange.undo import start_undo
from tests.support.site import ARTICLE, HEADER, settle

URL = "https://example.org/a"


def work(name="reader-1", *blocks, kind="manual"):
    return SegmentationRecord(kind, name, blocks or (HEADER, ARTICLE))


def page(*segmentations, id="p1", capture="", **parts):
    snapshot = Snapshot(**{"width": 1000, "height": 2000, **parts})
    return PageRecord(id, snapshot, segmentations or (work(),), capture=capture, place=f"set.json, {id}")


def undo(report):
    job = start_undo(None, Import.objects.get(pk=report.import_id))
    settle()
    job.refresh_from_db()
    assert job.error == ""
    return job.result
