from typing import Any

from django.db import migrations

EARLIER = ("header", "nav", "article", "section", "aside", "footer", "ad", "form", "media", "comments", "other")
TEXTS = {
    "name_en": "Item",
    "name_es": "Elemento",
    "name_fr": "Élément",
    "description_en": "One of a run of like things: a card, a result, a post.",
    "description_es": "Una de varias cosas semejantes: una tarjeta, un resultado, una entrada.",
    "description_fr": "Un élément d’une série de choses semblables\u00a0: une carte, un résultat, un billet.",
}
NAMES = ("name_en", "name_es", "name_fr")
# Paul Tol's dark red, which its lightness alone tells from the others.
COLOUR = "#661100"
KEYS = "etbgjklpqruvwyz0123456789"


def add_item(apps: Any, schema_editor: Any) -> None:
    """A site that has replaced the default labels with its own gets the label, and offers it nowhere."""
    labels = apps.get_model("repository", "Label").objects
    usual = list(labels.filter(slug__in=EARLIER, is_default=True, retired=False))
    item = labels.filter(slug="item").first()
    if item is None:
        taken = set(labels.values_list("key", flat=True))
        item = labels.create(slug="item", colour=COLOUR, key=next((key for key in KEYS if key not in taken), ""))
    elif item.retired or any(getattr(item, field).casefold() not in ("", TEXTS[field].casefold()) for field in TEXTS):
        # The site's own may mean something else, and its texts may be for members only.
        return
    labels.filter(pk=item.pk).update(is_default=item.is_default or bool(usual), **TEXTS)
    if not usual:
        return
    namesakes = [
        label.pk
        for label in labels.filter(retired=False).exclude(pk=item.pk)
        if any(getattr(label, field).strip().casefold() == TEXTS[field].casefold() for field in NAMES)
    ]
    collections = apps.get_model("repository", "Collection").objects.exclude(labels__in=namesakes)
    for label in usual:
        collections = collections.filter(labels=label)
    item.collections.add(*collections.values_list("pk", flat=True))
    labels.filter(pk=item.pk, collections__isnull=False).update(is_unplaced=False)


class Migration(migrations.Migration):
    dependencies = [("repository", "0011_nested_blocks")]
    operations = [migrations.RunPython(add_item, migrations.RunPython.noop)]
