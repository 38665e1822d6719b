"""Learned templates as JSON, to be applied to new pages."""

import json
from collections.abc import Sequence
from typing import Any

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
            return [template_from_json(fields) for fields in document["templates"]]
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} is not a file of site templates. Make one with `mob template learn`.")


def match_template(paths: Hashes, templates: Sequence[Template]) -> int | None:
    """The template of which the page holds the greatest share, if that is at least half."""
    held = set(paths.tolist())
    shares = [len(held & template.paths) / (len(template.paths) or 1) for template in templates]
    return shares.index(max(shares)) if shares and max(shares) >= _LEAST_HELD else None
