import hashlib
import itertools
from typing import Any

from django.db import migrations, models

DEFAULTS = ("header", "nav", "article", "section", "aside", "footer", "ad", "form", "media", "comments", "other", "item")  # fmt: skip
FIRST_OWN = 14


def give_numbers(apps: Any, schema_editor: Any) -> None:
    labels, given = (apps.get_model("repository", name).objects for name in ("Label", "LabelNumber"))
    free = itertools.count(FIRST_OWN)
    for pk, slug in list(labels.order_by("pk").values_list("pk", "slug")):
        if slug in DEFAULTS:
            number = DEFAULTS.index(slug) + 1
        else:
            number = given.create(number=next(free), digest=hashlib.sha256(slug.encode()).hexdigest()).number
        labels.filter(pk=pk).update(number=number)


class Migration(migrations.Migration):
    dependencies = [("repository", "0013_crawls")]
    operations = [
        migrations.CreateModel(
            name="LabelNumber",
            fields=[
                ("number", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64, unique=True)),
            ],
        ),
        migrations.AddField(model_name="label", name="number", field=models.PositiveIntegerField(null=True)),
        migrations.RunPython(give_numbers, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="label",
            name="number",
            field=models.PositiveIntegerField(
                editable=False,
                help_text="Its category's id in COCO exports. Its YOLO class is one less.",
                unique=True,
            ),
        ),
    ]
