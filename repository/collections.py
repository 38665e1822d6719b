"""Making, changing and deleting collections, with their categories and members."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from accounts.users import accounts
from pageseg.errors import InputError
from repository.labels import default_labels
from repository.models import Category, Collection, Label
from repository.models.collections import GroundTruth
from repository.signals import tolerance_changed
from repository.versions import renew_covers

_SETTINGS = [field.name for field in Collection._meta.concrete_fields if field.editable and not field.primary_key]


@transaction.atomic
def save_collection(actor: User | None, collection: Collection, labels: Sequence[Label] | None = None) -> None:
    """Without `labels`, a new collection gets the default ones and an existing one keeps its own."""
    if collection.ground_truth == GroundTruth.REFERENCE and not collection.reference_name:
        raise InputError(_("The ground truth is a reference. Give the reference's name."))
    before = Collection.objects.filter(pk=collection.pk).first()
    if before is None:
        collection.save()
        collection.labels.set(default_labels() if labels is None else labels)
        audit.record(actor, "collection.add", collection.slug, public=collection.public)
        return
    if collection.slug == Collection.DEFAULT_SLUG and not collection.public:
        raise InputError(_("The default collection takes everybody's uploads, so it stays public."))
    collection.save(update_fields=_SETTINGS)
    changes = {
        name: getattr(collection, name) for name in _SETTINGS if getattr(collection, name) != getattr(before, name)
    }
    if labels is not None and set(labels) != set(collection.labels.all()):
        collection.labels.set(labels)
        changes["labels"] = " ".join(label.slug for label in labels)
    audit.record(actor, "collection.change", collection.slug, **changes)
    if collection.usual_view != before.usual_view:
        renew_covers(collection, collection.pages.all())
    if "tolerance" in changes:
        tolerance_changed.send(Collection, collection=collection)


def find_category(collection: Collection, name: str) -> Category | None:
    return collection.categories.filter(slug=_category_slug(name)).first()


def get_or_add_category(collection: Collection, name: str, actor: User | None = None) -> Category:
    slug = _category_slug(name)
    if not slug:
        raise InputError(_("The category's name needs a letter or a digit. Choose another."))
    category, created = collection.categories.get_or_create(slug=slug, defaults={"name": name.strip()[:100]})
    if created:
        audit.record(actor, "category.add", f"{collection.slug}/{slug}")
    return category


@transaction.atomic
def remove_category(actor: User, category: Category) -> None:
    """Its pages stay, with no category."""
    audit.record(actor, "category.remove", f"{category.collection.slug}/{category.slug}")
    category.delete()


@transaction.atomic
def add_member(actor: User, collection: Collection, name: str) -> User:
    person = accounts().filter(username__iexact=name).first() or accounts().filter(email__iexact=name).first()
    if person is None or not name:
        raise InputError(_("Nobody has the user name or address “%(name)s”. Check the spelling.") % {"name": name})
    collection.members.add(person)
    audit.record(actor, "member.add", collection.slug, member=person.pk)
    return person


@transaction.atomic
def remove_member(actor: User, collection: Collection, person: User) -> None:
    collection.members.remove(person)
    audit.record(actor, "member.remove", collection.slug, member=person.pk)


def _category_slug(name: str) -> str:
    return slugify(name, allow_unicode=True)[:100]
