"""MoB 0.1.0 kept no record of its imports. Each collection gets one that stands for all of them."""

from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import Min, Q


def record_earlier_imports(apps: Any, schema_editor: Any) -> None:
    captures = apps.get_model("repository", "Capture").objects
    segmentations = apps.get_model("segmentations", "Segmentation").objects
    # Accounts that were deleted have the data set "~deleted", and a reviewer's reference is called "approved".
    by_contributors = Q(kind="manual", author__data_set__gt="") & ~Q(author__data_set="~deleted")
    by_nobody = Q(kind="reference", author=None, capture__origin="import") & ~Q(name="approved")
    for collection in apps.get_model("repository", "Collection").objects.all():
        work = segmentations.filter(by_contributors | by_nobody, capture__page__collection=collection)
        own = captures.filter(page__collection=collection)
        added = own.filter(origin="import")
        times = [each.aggregate(first=Min("created_at"))["first"] for each in (added, work)]
        if not any(times):
            continue
        source = apps.get_model("exchange", "Import").objects.create(
            collection=collection,
            data_set=collection.slug,
            is_recorded=False,
            stage="done",
            created_at=min(filter(None, times)),
            counts={
                "pages": added.values("page").distinct().count(),
                "captures": added.count(),
                "segmentations": work.count(),
            },
        )
        touched = own.filter(Q(origin="import") | Q(pk__in=work.values("capture"))).values_list("pk", "origin")
        _insert(
            apps.get_model("exchange", "ImportedCapture"),
            ({"source": source, "capture_id": pk, "is_added": origin == "import"} for pk, origin in touched),
        )
        _insert(
            apps.get_model("exchange", "ImportedSegmentation"),
            ({"source": source, "segmentation_id": pk, "is_added": True} for pk in work.values_list("pk", flat=True)),
        )


def name_waiting_uploads(apps: Any, schema_editor: Any) -> None:
    """What a finished job's file holds is unknown, so no row names that one, and it goes."""
    jobs = apps.get_model("jobs", "Job").objects.filter(kind="exchange.import", state__in=("queued", "running"))
    for subject, collection_id in jobs.values_list("subject", "collection").distinct():
        details = {"subject": subject, "collection_id": collection_id, "file": f"exchange/{subject}"}
        apps.get_model("exchange", "JobFile").objects.create(**details)


def _insert(model: Any, rows: Any) -> None:
    while batch := list(islice(rows, 1000)):
        model.objects.bulk_create(model(**row) for row in batch)


class Migration(migrations.Migration):
    dependencies = [("exchange", "0001_initial"), ("jobs", "0001_initial")]

    operations = [
        migrations.RunPython(record_earlier_imports, migrations.RunPython.noop),
        migrations.RunPython(name_waiting_uploads, migrations.RunPython.noop),
    ]
