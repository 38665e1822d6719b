"""Which method or reference a collection takes as its ground truth."""

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.permissions import Action, may
from jobs.stored_text import storable
from pageseg.errors import InputError
from repository.collections import save_collection
from repository.locks import locked_collection
from repository.models import Collection
from repository.models.collections import GroundTruth
from segmentations.best.methods import METHODS
from segmentations.models import Segmentation
from segmentations.truth import APPROVED, chosen_work, references

_MOST_LISTED = 20


def chosen_truth(collection: Collection) -> str:
    is_reference = collection.ground_truth == GroundTruth.REFERENCE
    return collection.reference_name if is_reference else collection.ground_truth


def truth_choices(collection: Collection) -> list[str]:
    return list(dict.fromkeys([*METHODS, *_reference_pages(collection)]))


@transaction.atomic
def choose_truth(actor: User | None, collection: Collection, name: str) -> None:
    """Only an admin changes a truth that pages have. A name that is also a method's means the reference until then."""
    locked_collection(collection)
    collection.refresh_from_db()
    offered = references_to_choose(collection)
    if name == chosen_truth(collection) and name not in offered:
        return
    if actor and not may(actor, Action.MANAGE_REPOSITORY) and not offered:
        message = _("The collection's ground truth is “%(name)s”. Ask an admin to change it.")
        raise InputError(message % {"name": chosen_truth(collection)})
    if name.lower() in METHODS and name not in offered:
        collection.ground_truth, collection.reference_name = name.lower(), ""
    elif _references(collection).filter(name=storable(name)).exists():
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
    elif not (names := _reference_pages(collection)):
        raise InputError(_("The collection has no reference yet. Import one first, and then choose it."))
    elif not _references(collection).filter(name=name).exists():
        message = _("No reference in this collection is named “%(name)s”. Choose one of: %(names)s.")
        raise InputError(message % {"name": name, "names": ", ".join(names)})


def references_to_choose(collection: Collection) -> dict[str, int]:
    """Each with its number of captures, where the choice gives no page a ground truth and a reference would."""
    if chosen_work().filter(capture__page__collection=collection, capture__page__taken_down=False).exists():
        return {}
    return {name: pages for name, pages in _reference_pages(collection).items() if name != APPROVED}


def truth_question(collection: Collection) -> str:
    """Empty where there is nothing to ask."""
    if not (names := references_to_choose(collection)):
        return ""
    message = _(
        "Which of the collection's references is its ground truth (%(names)s)? Choose it under Evaluation, or with "
        "`mob truth %(collection)s NAME`."
    )
    return message % {"names": ", ".join(names), "collection": collection.slug}


def _reference_pages(collection: Collection) -> dict[str, int]:
    """Those that most captures have."""
    counted = _references(collection).values_list("name").annotate(pages=Count("capture", distinct=True))
    return dict(counted.order_by("-pages", "name")[:_MOST_LISTED])


def _references(collection: Collection) -> QuerySet[Segmentation]:
    return references().filter(capture__page__collection=collection, capture__page__taken_down=False)
