"""The captures of a collection that may have a ground truth, and the refusal where none has."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from pageseg.errors import InputError
from repository.models import Capture, Collection
from repository.visibility import is_shown
from segmentations.models import Kind, Segmentation, at_granularity
from segmentations.truth import with_a_source
from segmentations.truth_choice import truth_question


def segmented_captures(collection: Collection, granularity: int | None) -> QuerySet[Capture]:
    """Those that may have a ground truth."""
    own = Segmentation.objects.filter(at_granularity(granularity), capture=OuterRef("pk"), is_current=True)
    work = own.exclude(kind=Kind.ALGORITHM)
    captures = Capture.objects.filter(is_shown(), Exists(work), page__collection=collection, page__taken_down=False)
    return captures.select_related("page__collection", "page__category")


def ensure_ground_truth(collection: Collection, granularity: int | None) -> None:
    """Refuses at once what a job would find out page by page."""
    if not segmented_captures(collection, granularity).filter(pk__in=with_a_source(collection, granularity)).exists():
        raise no_ground_truth(collection)


def no_ground_truth(collection: Collection) -> InputError:
    message = _(
        "No page of “%(collection)s” has a ground truth. Segment or import some pages, or choose another "
        "granularity, or another ground truth in the collection's settings."
    )
    return InputError(truth_question(collection) or message % {"collection": collection.name})
