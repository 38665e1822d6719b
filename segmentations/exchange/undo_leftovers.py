"""The last step of an undo: the categories, labels, contributors and collection that nothing needs any more."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet

from accounts.models import User
from jobs.double_clicks import under_way
from jobs.models import Job, State
from repository.collection_deletion import erase_collection
from repository.models import Collection, Label, Page
from segmentations.exchange.label_map import kept_labels
from segmentations.exchange.models import EXPORT, IMPORT, Import, Stage
from segmentations.models import Segmentation


def remove_leftovers(source: Import, moved_to: Iterable[Collection]) -> dict[str, Any]:
    """Call with the collections locked. `moved_to` gained the import's labels along with its pages."""
    collection = source.collection
    has_work = Exists(Segmentation.objects.filter(author=OuterRef("pk")))
    contributors = User.objects.filter(~has_work, data_set=source.data_set)
    categories = source.categories.filter(~Exists(Page.objects.filter(category=OuterRef("pk"))))
    removed: dict[str, Any] = {"contributors": contributors.count(), "categories": [each.name for each in categories]}
    contributors.delete()
    categories.delete()
    made = list(source.made_labels.all())
    for other in moved_to:
        _withdraw_labels(other, made)
    labels = _withdraw_labels(collection, source.labels.all()) if collection else []
    removed["labels"] = [label.slug for label in labels]
    removed["collection"] = bool(collection and source.made_collection and _is_empty(collection, source))
    if collection and removed["collection"]:
        erase_collection(collection.pk)
    elif collection:
        _hand_over(source, [label for label in source.labels.all() if label not in labels])
    # A label that the site has elsewhere is somebody's choice.
    for label in Label.objects.filter(pk__in=[label.pk for label in made], collections=None, is_default=False):
        label.delete()
    return removed


def _withdraw_labels(collection: Collection, labels: Iterable[Label]) -> list[Label]:
    labels = list(labels)
    kept = kept_labels(collection, [label.slug for label in labels])
    unused = [label for label in labels if label.slug not in kept]
    collection.labels.remove(*unused)
    return unused


def _is_empty(collection: Collection, source: Import) -> bool:
    """Whatever has an owner was made by a person: a campaign, a release, a run, a wrapper."""
    held: list[QuerySet[Any]] = [
        collection.pages.all(),
        collection.categories.all(),
        collection.members.all(),
        _other_imports(source),
        _awaited_jobs(collection),
    ]
    for relation in Collection._meta.get_fields(include_hidden=True):
        if not isinstance(relation, ForeignObjectRel) or (model := relation.field.model) is Job:
            continue
        if any(field.name == "owner" for field in model._meta.fields):
            held.append(model._base_manager.filter(**{relation.field.name: collection}))
    return collection.slug != Collection.DEFAULT_SLUG and not any(rows.exists() for rows in held)


def _awaited_jobs(collection: Collection) -> QuerySet[Job]:
    """What somebody has asked for and may yet fill it, with the dry runs that they have not confirmed."""
    imports = collection.jobs.filter(kind=IMPORT)
    is_confirmed = Exists(imports.filter(subject=OuterRef("subject")).exclude(pk=OuterRef("pk")))
    dry_runs = imports.filter(~is_confirmed, state=State.DONE, arguments__options__dry_run=True)
    awaited = collection.jobs.filter(under_way() | Q(pk__in=dry_runs.values("pk")))
    return awaited.exclude(owner=None).exclude(kind=EXPORT)


def _hand_over(source: Import, labels: list[Label]) -> None:
    """What stays may go with the collection's other imports."""
    for heir in _other_imports(source):
        heir.categories.add(*source.categories.all())
        heir.labels.add(*labels)
        heir.made_labels.add(*source.made_labels.filter(pk__in=[label.pk for label in labels]))
    if source.made_collection:
        _other_imports(source).update(made_collection=True)


def _other_imports(source: Import) -> QuerySet[Import]:
    return Import.objects.filter(collection=source.collection_id).exclude(pk=source.pk).exclude(stage=Stage.UNDONE)
