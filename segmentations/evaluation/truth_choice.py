"""Which method or reference a collection takes as its ground truth."""

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from pageseg.errors import InputError
from repository.collections import save_collection
from repository.models import Collection
from repository.models.collections import GroundTruth
from segmentations.best.methods import METHODS
from segmentations.models import Kind, Segmentation
from segmentations.truth import APPROVED

_MOST_LISTED = 20


def chosen_truth(collection: Collection) -> str:
    is_reference = collection.ground_truth == GroundTruth.REFERENCE
    return collection.reference_name if is_reference else collection.ground_truth


def truth_choices(collection: Collection) -> list[str]:
    return list(dict.fromkeys([*METHODS, *_reference_names(collection)]))


def choose_truth(actor: User | None, collection: Collection, name: str) -> None:
    """A method's name comes before a reference's."""
    if name.lower() in METHODS:
        collection.ground_truth, collection.reference_name = name.lower(), ""
    elif _work(collection, Kind.REFERENCE).filter(name=name).exists():
        collection.ground_truth, collection.reference_name = GroundTruth.REFERENCE, name
    else:
        names = {"name": name[:100], "names": ", ".join(truth_choices(collection))}
        raise InputError(_("No method or reference is named “%(name)s”. Choose one of: %(names)s.") % names)
    save_collection(actor, collection)


def ensure_truth_exists(collection: Collection) -> None:
    """A misspelt name would leave every page without a ground truth, and a name beside a method would do nothing."""
    name = collection.reference_name
    if collection.ground_truth != GroundTruth.REFERENCE:
        if name and not Collection.objects.filter(pk=collection.pk, reference_name=name).exists():
            raise InputError(_("A reference's name counts only where the ground truth is a reference. Choose that."))
    elif not (collection.pk and collection.pages.exists()):
        # It is named for the import to come, which says so if it brings no reference of that name.
        return
    elif not (names := _reference_names(collection)):
        raise InputError(_("The collection has no reference yet. Import one first, and then choose it."))
    elif not _work(collection, Kind.REFERENCE).filter(name=name).exists():
        message = _("No reference in this collection is named “%(name)s”. Choose one of: %(names)s.")
        raise InputError(message % {"name": name, "names": ", ".join(names)})


def unused_references(collection: Collection) -> str:
    """A hint where the choice gives no page a ground truth and a reference would. Otherwise empty."""
    references = _work(collection, Kind.REFERENCE)
    if collection.ground_truth == GroundTruth.REFERENCE:
        is_served = references.filter(name=collection.reference_name).exists()
    else:
        is_served = _work(collection, Kind.MANUAL).exists() or references.filter(name=APPROVED).exists()
    if is_served or not (names := _reference_names(collection)):
        return ""
    message = _(
        "To score algorithms against a reference (%(names)s), make it the ground truth in the collection's settings, "
        "or with `mob truth %(collection)s NAME`."
    )
    return message % {"names": ", ".join(names), "collection": collection.slug}


def _reference_names(collection: Collection) -> list[str]:
    """Those that most pages have."""
    counted = _work(collection, Kind.REFERENCE).values("name").annotate(pages=Count("pk"))
    return list(counted.order_by("-pages", "name").values_list("name", flat=True)[:_MOST_LISTED])


def _work(collection: Collection, kind: str) -> QuerySet[Segmentation]:
    current = Segmentation.objects.filter(kind=kind, is_current=True)
    return current.filter(capture__page__collection=collection, capture__page__taken_down=False)
