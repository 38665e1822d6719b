"""The blocks from which the editor starts, in a collection that names an assisting segmenter."""

import logging
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from evaluation.automatic.choices import Choice, choose, model_title, segmenter_title
from evaluation.automatic.models import TrainedModel
from evaluation.automatic.own_labels import OwnLabels
from evaluation.automatic.segmenter_run import check_layout, layout_of
from pageseg import segmenters
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.rules import Rules
from pageseg.segmenters.rule_fit import fit_to_rules
from repository.models import Capture, Collection
from repository.page_work import PageWork
from segmentations.assistance import must_be_unassisted, note_assists
from segmentations.models import Kind, Segmentation

logger = logging.getLogger(__name__)

_MOST_LISTED = 100
_MODEL_PREFIX = f"{segmenters.OWN}."


def assisting_segmenters(collection: Collection) -> dict[str, str]:
    """The titles of those that it may name."""
    titles = {name: segmenter_title(name) for name in segmenters.algorithms()}
    for model in TrainedModel.objects.select_related("collection").order_by("-pk")[:_MOST_LISTED]:
        titles.setdefault(_MODEL_PREFIX + model.version, model_title(model))
    stored = _stored().filter(capture__page__collection=collection.pk).order_by("name")
    for name in stored.values_list("name", flat=True).distinct()[:_MOST_LISTED] if collection.pk else ():
        titles.setdefault(name, _("The stored results of %(name)s") % {"name": name})
    return titles


def suggest(user: User, capture: Capture, granularity: int) -> list[Block]:
    """They can be sent as they are. From now on the person's work on the page is marked. May raise NotReady."""
    collection = capture.page.collection
    name = collection.assisting_segmenter
    if not name or must_be_unassisted(capture.page):
        raise InputError(_("This page is segmented without assistance. Draw its blocks yourself."))
    rules = Rules(
        capture.width,
        capture.height,
        granularity,
        strict_granularity=collection.strict_granularity,
        most_blocks=settings.MOB_LIMITS.blocks,
        nested=collection.nested_blocks,
    )
    blocks = fit_to_rules(OwnLabels(collection).put_on(_blocks_by(name, capture, granularity)), rules)
    if not blocks:
        message = _("%(name)s has no block that suits this granularity. Choose another, or draw the blocks yourself.")
        raise InputError(message % {"name": name})
    note_assists(user, capture, [name])
    return blocks


def _blocks_by(name: str, capture: Capture, granularity: int) -> list[Block]:
    model = None
    if name.startswith(_MODEL_PREFIX):
        model = TrainedModel.objects.filter(version=name.removeprefix(_MODEL_PREFIX)).first()
    if model is None and name not in segmenters.algorithms():
        return _stored_blocks(name, capture, granularity)
    check_layout(capture)
    choice = choose(segmenters.OWN if model else name, granularity, model)
    nested = capture.page.collection.nested_blocks
    return list(map(Block.from_json, _segmented.answer(("layout",), capture, choice=choice.to_json(), nested=nested)))


def _stored() -> QuerySet[Segmentation]:
    return Segmentation.objects.filter(kind=Kind.ALGORITHM, is_current=True).exclude(author__suspended=True)


def _stored_blocks(name: str, capture: Capture, granularity: int) -> list[Block]:
    """The newest at the nearest granularity."""
    stored = _stored().filter(capture=capture, name=name).order_by("-pk")
    nearest = min(stored.defer("blocks"), key=lambda each: abs(each.granularity - granularity), default=None)
    if nearest is None:
        raise InputError(_("%(name)s has no blocks for this page. Draw them yourself.") % {"name": name})
    return list(nearest.as_blocks())


@PageWork
def _segmented(capture: Capture, choice: dict[str, Any], nested: bool) -> list[dict[str, Any]]:
    layout = layout_of(capture)
    try:
        return [block.to_json() for block in Choice(**choice).segment(layout, nested=nested)]
    except InputError:
        raise
    except Exception as error:
        # A plugged-in segmenter may raise anything, and the person can go on without it.
        logger.exception("%s failed on capture %s", choice["algorithm"], capture.pk)
        message = _("%(name)s failed on this page. Draw the blocks yourself.")
        raise InputError(message % {"name": choice["algorithm"]}) from error
