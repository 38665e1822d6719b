"""Captures gain a view."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, F, OuterRef, Q, Subquery, When

# As they were when this was written.
WIDTHS = {"phone": (1, 599), "tablet": (600, 899), "desktop": (900, 2**31 - 1)}


def give_views(apps: Apps, _schema_editor: BaseDatabaseSchemaEditor) -> None:
    """So far no capture was dark, and its width alone chose its layout. One that is not made yet has no width."""
    captures = apps.get_model("repository", "Capture").objects
    pages = apps.get_model("repository", "Page").objects
    for device in ("phone", "tablet"):
        unmade = Q(width=0, page__collection__capture_width__range=WIDTHS[device])
        captures.filter(Q(width__range=WIDTHS[device]) | unmade).update(device=device)
    mixed = pages.filter(pk__in=captures.exclude(device=F("page__cover__device")).values("page"))
    for usual, widths in WIDTHS.items():
        devices = (When(device=device, then=place) for place, device in enumerate((usual, "desktop", "tablet")))
        ranked = captures.filter(page=OuterRef("pk")).order_by(
            Case(When(status="ready", then=0), default=1), Case(*devices, default=3), "-pk"
        )
        mixed.filter(collection__capture_width__range=widths).update(cover=Subquery(ranked.values("pk")[:1]))


class Migration(migrations.Migration):
    dependencies = [("repository", "0003_word_index")]

    operations = [
        migrations.AddField(model_name="capture", name="dark", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="capture",
            name="device",
            field=models.CharField(
                choices=[("desktop", "Desktop"), ("tablet", "Tablet"), ("phone", "Phone")],
                default="desktop",
                max_length=10,
            ),
        ),
        migrations.RunPython(give_views, migrations.RunPython.noop),
    ]
