"""Withholds the pages that have no ready capture, and has people's claims judged, which repairs forged covers."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone


def judge_captures(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    pages, captures = (apps.get_model("repository", name).objects for name in ("Page", "Capture"))
    ready = captures.filter(status="ready")
    pages.filter(~Exists(ready.filter(page=OuterRef("pk")))).update(is_withheld=True)
    # Those that have failed get their full time before they expire.
    captures.filter(status="failed").update(changed_at=timezone.now())

    # A page took its title from its first capture, which the site's own later ones only confirm.
    is_sent = ~Q(origin__in=["server", "import"]) & Q(fingerprint="")
    earlier = ready.filter(page=OuterRef("page"), pk__lt=OuterRef("pk"))
    titled = ready.filter(~Exists(earlier) | (~is_sent & ~Exists(earlier.filter(is_sent))))
    titled.update(title=Subquery(pages.filter(pk=OuterRef("page")).values("title")))

    if ready.filter(is_sent, Exists(earlier) | Q(supplier__suspended=True)).exists():
        apps.get_model("jobs", "Job").objects.create(kind="repository.review_claims", queue="jobs")


class Migration(migrations.Migration):
    dependencies = [("repository", "0007_capture_trust"), ("jobs", "0001_initial")]

    operations = [migrations.RunPython(judge_captures, migrations.RunPython.noop)]
