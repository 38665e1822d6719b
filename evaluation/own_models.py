"""Telling whether blocks that MoB's segmenter made come from a model that learned from their pages."""

import re

from django.utils.translation import gettext as _

from evaluation.models import TrainingRecord
from pageseg import segmenters
from pageseg.segmenters.learned import shipped_fingerprints
from pageseg.segmenters.learned.description import fingerprints
from repository.captures import load_layout
from repository.models import Capture

# A format with no place for the version may put it in the name, as in `mob.1a2b3c4d.g5`.
_OWN_NAME = re.compile(rf"{segmenters.OWN}(?:[. ]([0-9a-f]{{8}}))?(?:\.g\d+)?")


def model_named(algorithm: str, version: str) -> str | None:
    """The version of MoB's own model, which is empty where it is not given. None for any other algorithm."""
    match = _OWN_NAME.fullmatch(algorithm)
    return match and (match[1] or version)


class OwnModels:
    """The shipped models and every one that was ever trained on this site, by version. Each is looked up once.

    A model that was here, and whose pages are not known, counts as trained on every page. So does one that was never
    here, with `doubt_foreign`. Without it, such a model is taken on its sender's word, as any other algorithm is.
    """

    def __init__(self, *, doubt_foreign: bool = False) -> None:
        self._doubt_foreign = doubt_foreign
        self._learned: dict[str, frozenset[str] | None] = {}

    def was_trained_on(self, version: str | None, capture: Capture) -> bool:
        if version is None:
            return False
        if version not in self._learned:
            self._learned[version] = self._fingerprints(version)
        learned = self._learned[version]
        if learned is None:
            return True
        return bool(learned and (layout := load_layout(capture)) and not learned.isdisjoint(fingerprints(layout)))

    def notices(self) -> list[str]:
        message = _(
            "It is not known which pages the model “%(name)s” learned from, so all count as its training pages. "
            "To get a rank, run a model that is on this site."
        )
        doubted = (version for version, learned in self._learned.items() if learned is None)
        return [message % {"name": f"{segmenters.OWN} {version}".strip()} for version in doubted]

    def _fingerprints(self, version: str) -> frozenset[str] | None:
        if shipped := shipped_fingerprints(version):
            return shipped
        if record := TrainingRecord.objects.filter(version=version).first():
            return None if record.fingerprints is None else frozenset(record.fingerprints)
        return None if self._doubt_foreign else frozenset()
