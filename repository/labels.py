"""The labels that collections offer."""

import string
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from pageseg.errors import InputError
from pageseg.formats.palette import SPARE_COLOURS
from repository.locks import lock_collections
from repository.models import Collection, Label
from repository.names import is_called, numbered, plain

_SETTINGS = [field.name for field in Label._meta.concrete_fields if field.editable and not field.primary_key]
_LONGEST_SLUG = 50


def offered_labels(collection: Collection) -> QuerySet[Label]:
    return Label.objects.filter(collections=collection, retired=False)


def default_labels() -> QuerySet[Label]:
    return Label.objects.filter(is_default=True, retired=False)


def label_slug(name: str) -> str:
    slug = slugify(name, allow_unicode=True)[:_LONGEST_SLUG]
    if not slug:
        raise InputError(_("The label “%(name)s” has no letter or digit. Give it a name that has.") % {"name": name})
    return slug


def slug_for_name(name: str, promised: Mapping[str, str]) -> str:
    """That of the label of this name, or else a free one. `promised` holds the names of slugs not stored yet."""
    return next(slug for slug in numbered(label_slug(name), _LONGEST_SLUG) if _fits(slug, name.strip(), promised))


def ensure_label(collection: Collection, name: str, slug: str = "") -> tuple[Label, bool]:
    """The label of this name, made and added to the collection as needed, and whether it is new to the collection."""
    slug = slug or slug_for_name(name, {})
    offered = list(collection.labels.all())
    if known := next((label for label in offered if label.slug == slug), None):
        return known, False
    details = {"name_en": name.strip()[:100], "colour": spare_colour(), "key": _spare_key(slug)}
    label = Label.objects.get_or_create(slug=slug, defaults=details)[0]
    collection.labels.add(label)
    return label, True


def spare_colour() -> str:
    return SPARE_COLOURS[Label.objects.filter(is_default=False).count() % len(SPARE_COLOURS)]


@transaction.atomic
def save_label(
    actor: User,
    label: Label,
    collections: Sequence[Collection] | None = None,
    *,
    instead_of: Sequence[Collection] | None = None,
) -> bool:
    """As `save_collection`, with the collections that offer it. People's private places keep what they have."""
    shared = Collection.objects.filter(owner=None)
    if collections is not None and instead_of is None:
        instead_of = list(shared.filter(labels=label.pk)) if label.pk else []
    # Whoever changes a label locks the default collection, so that two labels cannot take one key at once.
    default = shared.filter(slug=Collection.DEFAULT_SLUG)
    standing = lock_collections(*(each.pk for each in (*default, *(collections or ()), *(instead_of or ()))))
    is_new = label.pk is None
    changed = set(_SETTINGS if is_new else label.rebase(Label.objects.get(pk=label.pk), _SETTINGS))
    taken = Label.objects.filter(key=label.key, retired=False).exclude(pk=label.pk).first()
    if label.key and not label.retired and taken:
        raise InputError(_("The label “%(name)s” has this key. Choose another, or none.") % {"name": taken})
    if is_new:
        _add_label(label, is_unplaced=collections is None)
    else:
        label.save(update_fields=changed)
    if collections is not None:
        chosen = [each for each in collections if each.pk in standing]
        changed |= {"collections"} if change_choice(label.collections, chosen, instead_of) else set()
    is_hidden = label.collections.exists() and not label.collections.filter(public=True).exists()
    if label.is_default and "is_default" in changed and is_hidden:
        raise InputError(
            _(
                "Only members-only collections have this label, and new collections would show it to others. "
                "Do not offer it in new collections, or add it to a public one too."
            )
        )
    if changed:
        audit.record(actor, "label.add" if is_new else "label.change", label.slug, retired=label.retired)
    return bool(changed)


def change_choice(related: Any, chosen: Iterable[Model], instead_of: Iterable[Model] | None) -> bool:
    """Applies to a many-to-many relation what differs from `instead_of`, by default all that it has."""
    stored = set(related.all())
    before = stored if instead_of is None else set(instead_of)
    added, dropped = set(chosen) - before - stored, (before - set(chosen)) & stored
    related.remove(*dropped)
    related.add(*added)
    return bool(added or dropped)


def adopt_labels(collection: Collection, slugs: Iterable[str]) -> set[str]:
    """The default collection takes those that were made for no collection, when an upload first uses them."""
    if collection.slug != Collection.DEFAULT_SLUG:
        return set()
    wanted = Label.objects.filter(slug__in=[slug for slug in slugs if slug.isprintable()], retired=False)
    unplaced = list(wanted.filter(is_unplaced=True).select_for_update(no_key=True))
    collection.labels.add(*unplaced)
    # Another upload may have taken one just now.
    return set(wanted.filter(collections=collection).values_list("slug", flat=True))


def on_labels_offered(action: str, instance: Model, pk_set: set[int] | None, **_: Any) -> None:
    if action == "post_add" and pk_set:
        offered = [instance.pk] if isinstance(instance, Label) else pk_set
        Label.objects.filter(pk__in=offered, is_unplaced=True).update(is_unplaced=False)


def _add_label(label: Label, *, is_unplaced: bool) -> None:
    label.slug, label.is_unplaced = label.slug.lower(), is_unplaced
    try:
        with transaction.atomic():
            label.save()
    except IntegrityError as error:
        raise InputError(_("A label with this identifier exists. Choose another.")) from error


def _fits(slug: str, name: str, promised: Mapping[str, str]) -> bool:
    if slug in promised:
        return plain(promised[slug]) == plain(name)
    holder = Label.objects.filter(slug=slug).first()
    return holder is None or name == slug or is_called(name[:100], holder.name_en, slug)


def _spare_key(slug: str) -> str:
    taken = set(Label.objects.filter(retired=False).values_list("key", flat=True))
    allowed = string.ascii_lowercase + string.digits
    return next((key for key in slug + allowed if key in allowed and key not in taken), "")
