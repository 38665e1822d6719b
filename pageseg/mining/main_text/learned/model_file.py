"""The file of a main-text model."""

import zipfile
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageseg.errors import InputError
from pageseg.learners.array_file import read_arrays, read_part, write_arrays
from pageseg.learners.forest import Forest
from pageseg.learners.network import Network
from pageseg.mining.main_text.evidence import Evidence
from pageseg.mining.main_text.learned.features import describe_page
from pageseg.mining.main_text.learned.model import FAMILIES, NETWORKS, PAGE_TYPES, Correction, Lexicon, TextModel
from pageseg.mining.main_text.learned.words import BUCKETS
from pageseg.mining.main_text.template import NO_TEMPLATE
from pageseg.mining.outline import outline_of_html

_KIND, _FORMAT = "main-text", 1
_COMMAND = "mob train --main-text"


@cache
def shipped_model() -> TextModel:
    return read_text_model(files(__package__).joinpath("model.npz").read_bytes())


def write_text_model(model: TextModel) -> bytes:
    parts = {name: getattr(model, name) for name in ("lexicon", "forest", "correction")}
    parts |= {f"network-{number}": network for number, network in enumerate(model.networks)}
    return write_arrays({"kind": _KIND, "format": _FORMAT, "pages": model.pages}, parts)


def read_text_model(data: bytes) -> TextModel:
    return read_arrays(data, _build, _COMMAND)


def _build(facts: Mapping[str, Any], archive: zipfile.ZipFile) -> TextModel:
    if "kind" not in facts:
        raise InputError(f"The model segments pages, and does not find main text. Train one with `{_COMMAND}`.")
    if (facts["kind"], facts["format"]) != (_KIND, _FORMAT):
        raise InputError(f"The model is from another version of MoB. Train it again with `{_COMMAND}`.")
    model = TextModel(
        read_part(archive, "lexicon", Lexicon),
        read_part(archive, "forest", Forest),
        tuple(read_part(archive, f"network-{number}", Network) for number in range(NETWORKS)),
        int(facts["pages"]),
        read_part(archive, "correction", Correction) if "correction/names.npy" in archive.namelist() else None,
    )
    if not _is_well_formed(model):
        raise ValueError("shapes")
    return model


def _is_well_formed(model: TextModel) -> bool:
    page = describe_page(Evidence(outline_of_html("A page"), NO_TEMPLATE), [0])
    lexicon = model.lexicon
    shapes: list[tuple[NDArray[Any], tuple[int, int]]] = [
        (lexicon.names, (BUCKETS, FAMILIES.shape[1])),
        (lexicon.words, (BUCKETS, 1)),
        (lexicon.types, (BUCKETS, len(PAGE_TYPES))),
        (lexicon.type_measures, (len(page.page) + 1, len(PAGE_TYPES))),
        *((each, (BUCKETS, 1)) for each in (vars(model.correction).values() if model.correction else ())),
    ]
    if not all(
        array.shape == shape and array.dtype.kind == "f" and np.isfinite(array).all() for array, shape in shapes
    ):
        return False
    columns = lexicon.rows(page, lexicon.type_chances(page)).shape[1]
    return model.forest.is_well_formed(columns, 2) and all(each.is_well_formed(columns, 2) for each in model.networks)
