"""Making and changing collections, and their categories."""

from collections.abc import Callable, Container, Iterable, Sequence

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from jobs.stored_text import storable
from pageseg.errors import InputError
from repository.labels import change_choice, default_labels
from repository.locks import locked_collection
from repository.models import Audience, Category, Collection, Label
from repository.models.collections import GroundTruth
from repository.names import numbered, plain
from repository.signals import vote_rules_changed
from repository.versions import renew_covers, with_several_captures

_SETTINGS = [field.name for field in Collection._meta.concrete_fields if field.editable and not field.primary_key]
_LONGEST_CATEGORY = 100

TRUTH_CHECKS: list[Callable[[Collection], None]] = []
"""An upper app, which knows the references, refuses a new choice of ground truth by raising InputError."""
FLAT_CHECKS: list[Callable[[Collection], None]] = []
"""Likewise where nested blocks are turned off."""
SEGMENTER_OFFERS: list[Callable[[Collection], dict[str, str]]] = []
"""An upper app, which knows the segmenters, gives the title of each that may assist in the collection, by name."""


@transaction.atomic
def save_collection(
    actor: User | None,
    collection: Collection,
    labels: Sequence[Label] | None = None,
    *,
    instead_of: Sequence[Label] | None = None,
) -> bool:
    """Writes only the settings that were set since it was read, and tells whether anything changed.

    Without `labels`, a new collection gets the default ones and an existing one keeps its own. With `instead_of`,
    the labels that the admin saw, only the difference between the two is applied.
    """
    if collection.pk is None:
        _add_collection(actor, collection, default_labels() if labels is None else labels)
        return True
    before = locked_collection(collection)
    changes = collection.rebase(before, _SETTINGS)
    _check(collection, changes)
    if before.nested_blocks and not collection.nested_blocks:
        for check in FLAT_CHECKS:
            check(collection)
    collection.save(update_fields=list(changes))
    if labels is not None and change_choice(collection.labels, labels, instead_of):
        changes["labels"] = " ".join(collection.labels.values_list("slug", flat=True))
    if changes:
        audit.record(actor, "collection.change", collection.slug, **changes)
    if collection.usual_view != before.usual_view:
        renew_covers(collection, with_several_captures(collection.pages.all()))
    if "tolerance" in changes or "nested_blocks" in changes:
        vote_rules_changed.send(Collection, collection=collection)
    return bool(changes)


def offered_segmenters(collection: Collection) -> dict[str, str]:
    return {name: title for offer in SEGMENTER_OFFERS for name, title in offer(collection).items()}


def find_category(collection: Collection, name: str) -> Category | None:
    """By its slug, its name, or a name that it had."""
    return collection.categories.filter(slug=storable(name)).first() or _category_called(collection, name)


def get_or_add_category(collection: Collection, name: str, actor: User | None = None) -> Category:
    if known := _category_called(collection, name):
        return known
    with transaction.atomic():
        locked_collection(collection)
        return _category_called(collection, name) or add_category(actor, collection, name)


@transaction.atomic
def add_category(actor: User | None, collection: Collection, name: str) -> Category:
    locked_collection(collection)
    name = _free_name(collection.categories.all(), name)
    taken = set(collection.categories.values_list("slug", flat=True))
    slug = next(each for each in numbered(slugify(name, allow_unicode=True), _LONGEST_CATEGORY) if each not in taken)
    audit.record(actor, "category.add", f"{collection.slug}/{slug}")
    return collection.categories.create(slug=slug, name=name)


@transaction.atomic
def rename_category(actor: User, category: Category, name: str) -> bool:
    """False if it has that name already."""
    current = _locked_category(category)
    category.name = _free_name(category.collection.categories.exclude(pk=category.pk), name)
    if category.name == current.name:
        return False
    category.former_names = list(dict.fromkeys([*current.former_names, current.name]))
    category.save(update_fields=["name", "former_names"])
    target = f"{category.collection.slug}/{category.slug}"
    audit.record(actor, "category.rename", target, was=current.name, now=category.name)
    return True


@transaction.atomic
def remove_category(actor: User, category: Category) -> None:
    """Its pages stay, with no category."""
    _locked_category(category).delete()
    audit.record(actor, "category.remove", f"{category.collection.slug}/{category.slug}")


def _add_collection(actor: User | None, collection: Collection, labels: Iterable[Label]) -> None:
    _check(collection, _SETTINGS)
    try:
        with transaction.atomic():
            collection.save()
    except IntegrityError as error:
        raise InputError(_("A collection with this identifier exists. Open that one, or choose another.")) from error
    collection.labels.set(labels)
    audit.record(actor, "collection.add", collection.slug, public=collection.public)


def _check(collection: Collection, changed: Container[str]) -> None:
    if collection.ground_truth == GroundTruth.REFERENCE and not collection.reference_name:
        raise InputError(_("The ground truth is a reference. Give the reference's name."))
    if "ground_truth" in changed or "reference_name" in changed:
        for check in TRUTH_CHECKS:
            check(collection)
    if "assisting_segmenter" in changed and collection.assisting_segmenter:
        _ensure_offered(collection)
    audiences = {getattr(collection, name) for name in ("who_may_add", "who_may_segment") if name in changed}
    if collection.slug == Collection.DEFAULT_SLUG and (not collection.public or audiences - {Audience.ANYBODY}):
        raise InputError(_("The default collection takes everybody's uploads, so it stays public and open to them."))
    if collection.owner_id and (collection.public or audiences - {Audience.MEMBERS}):
        raise InputError(_("A private place is for its owner alone. Move the pages to a collection to share them."))


def _ensure_offered(collection: Collection) -> None:
    if collection.assisting_segmenter not in (offered := offered_segmenters(collection)):
        message = _("No segmenter is named “%(name)s”. Store its results here first, or choose one of: %(names)s.")
        raise InputError(message % {"name": collection.assisting_segmenter, "names": ", ".join(list(offered)[:20])})


def _locked_category(category: Category) -> Category:
    if current := locked_collection(category.collection).categories.filter(pk=category.pk).first():
        return current
    raise InputError(_("This category has been removed."))


def _category_called(collection: Collection, name: str) -> Category | None:
    name = _stored_name(name)
    if exact := collection.categories.filter(name=name).first():
        return exact
    categories, wanted = list(collection.categories.order_by("pk")), plain(name)
    called = [each for each in categories if plain(each.name) == wanted]
    return next(iter(called or (each for each in categories if wanted in map(plain, each.former_names))), None)


def _free_name(others: Iterable[Category], name: str) -> str:
    name = _stored_name(name)
    if not slugify(name, allow_unicode=True):
        raise InputError(_("The category's name needs a letter or a digit. Choose another."))
    if namesake := next((each for each in others if plain(each.name) == plain(name)), None):
        raise InputError(_("The collection has the category “%(name)s”. Choose another name.") % {"name": namesake})
    return name


def _stored_name(name: str) -> str:
    return storable(name).strip()[:_LONGEST_CATEGORY].strip()
