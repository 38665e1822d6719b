"""The labels that collections offer."""

import string

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from pageseg.errors import InputError
from repository.models import Collection, Label

# Paul Tol's schemes for colour-blind readers, in the order in which added labels take them.
_SPARE_COLOURS = ("#77aadd", "#ee8866", "#44bb99", "#bbcc33", "#ffaabb", "#99ddff", "#aaaa00", "#eedd88", "#663333")
UNLABELLED_COLOUR = "#6b7280"


def offered_labels(collection: Collection) -> QuerySet[Label]:
    return Label.objects.filter(collections=collection, retired=False)


def default_labels() -> QuerySet[Label]:
    return Label.objects.filter(is_default=True, retired=False)


def label_slug(name: str) -> str:
    slug = slugify(name, allow_unicode=True)[:50]
    if not slug:
        raise InputError(_("The label “%(name)s” has no letter or digit. Give it a name that has.") % {"name": name})
    return slug


def ensure_label(collection: Collection, name: str) -> tuple[Label, bool]:
    """The label of this name, made and added to the collection as needed, and whether it is new to the collection."""
    slug = label_slug(name)
    offered = list(collection.labels.all())
    if known := next((label for label in offered if label.slug == slug), None):
        return known, False
    details = {"name_en": name.strip()[:100], "colour": spare_colour(), "key": _spare_key(slug)}
    label = Label.objects.get_or_create(slug=slug, defaults=details)[0]
    collection.labels.add(label)
    return label, True


def spare_colour() -> str:
    return _SPARE_COLOURS[Label.objects.filter(is_default=False).count() % len(_SPARE_COLOURS)]


@transaction.atomic
def save_label(actor: User, label: Label) -> None:
    taken = Label.objects.filter(key=label.key, retired=False).exclude(pk=label.pk).first()
    if label.key and not label.retired and taken:
        raise InputError(_("The label “%(name)s” has this key. Choose another, or none.") % {"name": taken})
    is_new = label.pk is None
    if is_new:
        label.slug = label.slug.lower()
        if Label.objects.filter(slug=label.slug).exists():
            raise InputError(_("A label with this identifier exists. Choose another."))
    label.save()
    if is_new:
        # Uploads that name no collection can use a new label at once.
        label.collections.add(*Collection.objects.filter(slug=Collection.DEFAULT_SLUG))
    audit.record(actor, "label.add" if is_new else "label.change", label.slug, retired=label.retired)


def _spare_key(slug: str) -> str:
    taken = set(Label.objects.filter(retired=False).values_list("key", flat=True))
    allowed = string.ascii_lowercase + string.digits
    return next((key for key in slug + allowed if key in allowed and key not in taken), "")
