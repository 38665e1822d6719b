"""Telling whether results that MoB's segmenter made elsewhere come from a model that learned from their pages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from repository import files
from repository.captures import load_layout
from repository.models import Capture, Collection

if TYPE_CHECKING:
    from pageseg.segmenters.learned import Model


class OwnModels:
    """The shipped model and those that were trained on a collection, by version. Each is read once."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._read: dict[str, Model | None] = {"": None}

    def was_trained_on(self, version: str, capture: Capture) -> bool:
        """False for a model that is not known here."""
        if version not in self._read:
            self._read[version] = self._model(version)
        model = self._read[version]
        return bool(model and (layout := load_layout(capture)) and model.was_trained_on(layout))

    def _model(self, version: str) -> Model | None:
        from pageseg.segmenters.learned import model_file, shipped_model, shipped_version

        if version == shipped_version():
            return shipped_model()
        trained = self._collection.trained_models.filter(version=version).first()
        return model_file.read(files.read(trained.file)) if trained else None
