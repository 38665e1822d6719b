from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def link_revisions(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("segmentations", "Segmentation").objects.filter(is_set_aside=False)
    later = rows.filter(
        capture=OuterRef("capture"),
        granularity=OuterRef("granularity"),
        kind=OuterRef("kind"),
        revision__gt=OuterRef("revision"),
    ).order_by("revision")
    of_the_person = later.filter(author=OuterRef("author"))
    of_the_name = later.filter(name=OuterRef("name"), version=OuterRef("version"))
    superseded = rows.filter(is_current=False)
    superseded.filter(kind="manual").update(replaced_by=Subquery(of_the_person.values("pk")[:1]))
    superseded.exclude(kind="manual").update(replaced_by=Subquery(of_the_name.values("pk")[:1]))


class Migration(migrations.Migration):
    dependencies = [("segmentations", "0002_set_aside")]

    operations = [
        migrations.AddField(model_name="segmentation", name="replaced_by", field=models.UUIDField(null=True)),
        migrations.RunPython(link_revisions, migrations.RunPython.noop),
    ]
