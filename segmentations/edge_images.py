"""Each capture's edge images: those of its data set, or else made from its screenshot on first use."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from pageseg.errors import InputError
from pageseg.metrics.edges import make_edge_images, read_edge_image, write_edge_image
from repository import files
from repository.models import Capture
from segmentations.models import EdgeImages

logger = logging.getLogger(__name__)


def keep_edge_images(capture: Capture, images: Mapping[str, bytes]) -> bool:
    """Stores PNGs by element type, unless the capture has edge images already. Tells whether it did."""
    if not images or EdgeImages.objects.filter(capture=capture).exists():
        return False
    names = {edge_type: files.store(png, ".png") for edge_type, png in images.items()}
    return EdgeImages.objects.get_or_create(capture=capture, defaults={"files": names})[1]


def stored_edge_files(captures: Iterable[UUID]) -> dict[UUID, dict[str, str]]:
    """As `edge_files`, for those of the captures that have edge images already."""
    return dict(EdgeImages.objects.filter(capture__in=captures).values_list("capture", "files"))


def edge_files(capture: Capture) -> dict[str, str]:
    """Names in the file store by element type. Empty where there is no usable screenshot."""
    stored = EdgeImages.objects.filter(capture=capture).values_list("files", flat=True)
    if capture.screenshot and not stored.exists():
        try:
            images = make_edge_images(files.read(capture.screenshot))
        except InputError as error:
            logger.info("Capture %s is scored without edges: %s", capture.pk, error)
        else:
            keep_edge_images(capture, {edge_type: write_edge_image(image) for edge_type, image in images.items()})
    return stored.first() or {}


def load_edges(names: Mapping[str, str]) -> dict[str, NDArray[np.bool_]]:
    images = {}
    for edge_type, name in names.items():
        try:
            images[edge_type] = read_edge_image(files.read(name), name)
        except InputError as error:
            logger.warning("An imported edge image is passed over: %s", error)
    return images
