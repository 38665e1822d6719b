"""Learned templates as JSON, to be applied to new pages."""

import json
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from pageseg.errors import InputError
from pageseg.formats.json_text import parse_json
from pageseg.mining.frequencies import Hashes
from pageseg.mining.main_text.template import Template

_FORMAT = "mob-site-templates-1"
_SETS = ("paths", "frequent", "constant", "recurring", "furniture", "bodies")
_LEAST_HELD = 0.5


def template_to_json(template: Template) -> dict[str, Any]:
    return {"pages": template.pages, **{name: sorted(getattr(template, name)) for name in _SETS}}


def template_from_json(fields: dict[str, Any]) -> Template:
    return Template(int(fields["pages"]), **{name: frozenset(map(int, fields[name])) for name in _SETS})


def write_templates(templates: Sequence[Template]) -> bytes:
    return json.dumps({"format": _FORMAT, "templates": [template_to_json(each) for each in templates]}).encode()


def read_templates(data: bytes, name: str) -> list[Template]:
    document = parse_json(data, name)
    try:
        if document["format"] == _FORMAT:
            templates = [template_from_json(fields) for fields in document["templates"]]
            if all(0 <= path < 2**32 for template in templates for path in template.paths):
                return templates
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} is not a file of site templates. Make one with `mob template learn`.")


class TemplateIndex:
    """Templates by their paths, so that a page is not compared with each of thousands."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._sizes = np.array([len(template.paths) for template in templates], dtype=np.intp)
        paths = np.fromiter(chain.from_iterable(template.paths for template in templates), dtype=np.uint32)
        order = np.argsort(paths)
        self._paths = paths[order]
        self._holders = np.repeat(np.arange(len(templates), dtype=np.int32), self._sizes)[order]

    def match(self, paths: Hashes) -> int | None:
        """The template of which the page holds the greatest share, if that is at least half."""
        starts, ends = self._paths.searchsorted(paths, "left"), self._paths.searchsorted(paths, "right")
        found = [self._holders[start:end] for start, end in zip(starts, ends, strict=True) if start < end]
        if not found:
            return None
        shares = np.bincount(np.concatenate(found), minlength=len(self._sizes)) / np.maximum(self._sizes, 1)
        return int(shares.argmax()) if shares.max() >= _LEAST_HELD else None
