"""A segmenter with its settings, in a form that jobs and runs can keep."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from evaluation.automatic.models import TrainedModel
from jobs.stored_text import storable
from pageseg import segmenters
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.segmenters.conformance import conform_nested
from pageseg.segmenters.learned import Model, model_file, shipped_model
from repository import files

_CLASSICS = {"vips": "VIPS", "bom": "Block-o-Matic"}


class ModelDeleted(InputError):
    pass


@dataclass(frozen=True)
class Choice:
    algorithm: str
    version: str
    granularity: int
    is_trained: bool = False
    """Whether `version` is a trained model's, to use in place of the shipped one."""

    def to_json(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    def segment(self, layout: Layout, *, nested: bool) -> tuple[Block, ...]:
        """With the segmenter's own labels. With `nested`, MoB's segmenter adds the blocks inside."""
        if nested and self.model and self.model.has_tree:
            return conform_nested(self.model.tree(layout), layout, self.granularity, settings.MOB_LIMITS.blocks)
        return segmenters.segment(layout, self.model or self.algorithm, self.granularity)

    @cached_property
    def model(self) -> Model | None:
        """None for every segmenter but MoB's own."""
        if not self.is_trained:
            return shipped_model() if self.algorithm == segmenters.OWN else None
        if trained := TrainedModel.objects.filter(version=self.version).first():
            return model_file.read(files.read(trained.file))
        raise ModelDeleted(_("The model has been deleted. Choose another, or train one."))


def choose(algorithm: str, granularity: int, model: TrainedModel | None = None) -> Choice:
    if model is None:
        return Choice(algorithm, segmenters.algorithm_version(algorithm), granularity)
    if algorithm != segmenters.OWN:
        raise InputError(_("A trained model is for MoB's own segmenter. Choose that one, or no model."))
    return Choice(algorithm, model.version, granularity, is_trained=True)


def segmenter_title(algorithm: str) -> str:
    return _("MoB's segmenter") if algorithm == segmenters.OWN else _CLASSICS.get(algorithm, algorithm)


def model_title(model: TrainedModel) -> str:
    return _("MoB's segmenter, model %(model)s") % {"model": model}


def model_with_version(version: str) -> TrainedModel:
    """For commands, which see every collection's models."""
    if model := TrainedModel.objects.filter(version=storable(version)).first():
        return model
    known = ", ".join(map(str, TrainedModel.objects.select_related("collection").order_by("-pk")[:20])) or "none"
    raise InputError(
        f'No model has the version "{version}". Train one with `mob train COLLECTION`. There are: {known}.'
    )
