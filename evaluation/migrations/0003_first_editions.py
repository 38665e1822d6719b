from typing import Any

from django.db import migrations
from django.utils import timezone


def note_first_editions(apps: Any, schema_editor: Any) -> None:
    """A release may have lost pages already, so a job looks at each, and at each run."""
    now = timezone.now()
    apps.get_model("evaluation", "Release").objects.exclude(checksum="").update(changed_at=now)
    runs = apps.get_model("evaluation", "Run").objects
    runs.update(changed_at=now)
    finished = runs.exclude(f1=None).exclude(release=None)
    for pk, split, figures, splits in list(finished.values_list("pk", "split", "figures", "release__splits")):
        if figures["pages"] == sum(each["pages"] for name, each in splits.items() if split in ("", name)):
            runs.filter(pk=pk).update(edition=1)


class Migration(migrations.Migration):
    dependencies = [("evaluation", "0002_editions")]

    operations = [migrations.RunPython(note_first_editions, migrations.RunPython.noop)]
