import json
from collections.abc import Iterator
from typing import Any

from django.db import migrations


def examples(part: dict[str, Any]) -> Iterator[str]:
    if part.get("example"):
        yield part["example"]
    for child in part.get("children", ()):
        yield from examples(child)


def find_samples(apps: Any, schema_editor: Any) -> None:
    """They were its first pages. One that came as a file was learned elsewhere, so its examples are not theirs."""
    wrappers = apps.get_model("wrappers", "StoredWrapper").objects.exclude(learned="")
    for pk in list(wrappers.values_list("pk", flat=True)):
        stored = wrappers.get(pk=pk)
        rows = list(stored.rows.order_by("pk").values_list("capture", "data")[: stored.samples])
        values = json.dumps([data for _, data in rows])
        found = [json.dumps(text)[1:-1] in values for text in examples(json.loads(stored.learned)["pattern"])]
        if 2 * sum(found) > len(found):
            stored.learned_on.set([capture for capture, _ in rows])


class Migration(migrations.Migration):
    dependencies = [("wrappers", "0002_learned_on")]

    operations = [migrations.RunPython(find_samples, migrations.RunPython.noop)]
