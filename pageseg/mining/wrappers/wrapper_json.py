"""A wrapper's file: versioned JSON, with the pattern tree as nested objects."""

import json
from dataclasses import replace
from typing import Any

from pageseg.errors import InputError
from pageseg.formats.fields import storable
from pageseg.formats.json_text import parse_json
from pageseg.mining.wrappers.data_keys import data_keys, walk_keys
from pageseg.mining.wrappers.field_edit import check_names
from pageseg.mining.wrappers.pattern import PAGE, VERSION, FieldType, Kind, Part, Wrapper
from pageseg.mining.wrappers.row_choice import rows_by_pattern
from pageseg.mining.wrappers.samples import MAX_PAGES
from pageseg.mining.wrappers.tree import MAX_DEPTH
from pageseg.translation import gettext as _

FORMAT = "mob-wrapper"

_DEEPEST = 2 * MAX_DEPTH + 50
_TEXT_LISTS = ("marks", "labels", "after", "texts", "stock", "holds", "within")
_SCALARS: dict[str, type | tuple[type, ...]] = {
    "name": str,
    "dropped": bool,
    "chosen": bool,
    "loose": bool,
    "tag": str,
    "position": int,
    "share": (int, float),
    "shape": str,
    "example": str,
}
_DEFAULTS = Part(Kind.ELEMENT)


def write_wrapper(wrapper: Wrapper) -> bytes:
    """One line for each part, indented by its depth."""
    head = {"format": FORMAT, "version": wrapper.version}
    return f"{_object(wrapper, head)}\n".encode(errors="backslashreplace")


def _object(wrapper: Wrapper, head: dict[str, Any]) -> str:
    head = head | {"pages": wrapper.pages, "addresses": wrapper.addresses, "rows": wrapper.rows}
    item = ""
    if wrapper.item:
        head |= {"item_set": wrapper.item_set, "item_link": wrapper.item_link}
        item = f',\n"item": {_object(wrapper.item, {})}'
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "pattern":\n{_lines(wrapper.root, "")}{item}}}'


def _lines(part: Part, indent: str) -> str:
    document: dict[str, Any] = {"kind": part.kind.value}
    for key in (*_SCALARS, "type", *_TEXT_LISTS):
        if (value := getattr(part, key)) != getattr(_DEFAULTS, key):
            document[key] = value
    if part.kind is Kind.OPTIONAL:
        document["seen_on"] = sorted(part.seen_on)
    own = json.dumps(document, ensure_ascii=False)
    children = ",\n".join(_lines(child, indent + " ") for child in part.children)
    return f'{indent}{own[:-1]}, "children": [\n{children}]}}' if children else indent + own


def read_wrapper(data: bytes | str, name: str = "The wrapper") -> Wrapper:
    document = parse_json(data, name)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(_("%(name)s is not a wrapper. Give a file that `mob wrapper learn` wrote.") % {"name": name})
    if (version := document.get("version")) not in (1, VERSION):
        raise InputError(
            _(
                "%(name)s is a wrapper of version %(given)r, and this MoB reads version %(version)s. "
                "Learn it again, or update MoB."
            )
            % {"name": name, "given": version, "version": VERSION}
        )
    try:
        wrapper = _read_object(document, int(version))
        if "item" in document:
            wrapper = _with_item(wrapper, document)
        check_names(wrapper)
        return replace(wrapper, rows=_rows(wrapper, document))
    except InputError as error:
        raise InputError(
            _("%(name)s is damaged. %(error)s Correct that, or learn it again.") % {"name": name, "error": error}
        ) from error


def _read_object(document: dict[str, Any], version: int) -> Wrapper:
    pages, addresses = document.get("pages"), document.get("addresses", False)
    if not isinstance(pages, int) or not 0 < pages <= MAX_PAGES or not isinstance(addresses, bool):
        raise InputError(_('"pages" must be the number of samples, and "addresses" true or false.'))
    root = _read_part(document.get("pattern"), "pattern", 0)
    if root.kind is not Kind.ELEMENT or not root.fields():
        raise InputError(_("Its pattern must be an element that holds a field."))
    return Wrapper(root, pages, addresses, version)


def _with_item(wrapper: Wrapper, document: dict[str, Any]) -> Wrapper:
    item, item_set, link = document["item"], document.get("item_set"), document.get("item_link", "")
    links = ["", *(part.name for part in wrapper.root.fields())]
    if not isinstance(item, dict) or item_set not in _set_names(wrapper) or link not in links:
        raise InputError(_('"item" must be a wrapper, "item_set" the name of a set, and "item_link" that of a field.'))
    return replace(wrapper, item=_read_object(item, wrapper.version), item_set=str(item_set), item_link=link)


def _rows(wrapper: Wrapper, document: dict[str, Any]) -> str:
    if "rows" not in document:
        return rows_by_pattern(wrapper)
    if document["rows"] not in (choices := [*_set_names(wrapper), PAGE]):
        raise InputError(_('"rows" must be one of: %(choices)s.') % {"choices": ", ".join(choices)})
    return str(document["rows"])


def _set_names(wrapper: Wrapper) -> list[str]:
    return [key.name for _path, key in walk_keys(data_keys(wrapper)) if key.is_set]


def _read_part(document: Any, path: str, depth: int) -> Part:
    if depth > _DEEPEST:
        raise InputError(_("Its pattern is over %(limit)s levels deep.") % {"limit": _DEEPEST})
    if not isinstance(document, dict) or document.get("kind") not in list(Kind):
        raise InputError(_('%(path)s needs a "kind": one of %(choices)s.') % {"path": path, "choices": ", ".join(Kind)})
    part = Part(Kind(document["kind"]))
    for key, value in document.items():
        is_list = isinstance(value, list)
        if key == "children" and is_list:
            part.children = [_read_part(child, f"{path}/{index}", depth + 1) for index, child in enumerate(value)]
        elif key in _TEXT_LISTS and is_list and all(isinstance(text, str) and text for text in value):
            setattr(part, key, tuple(value))
        elif key == "seen_on" and is_list and all(isinstance(number, int) for number in value):
            part.seen_on = frozenset(value)
        elif key == "type" and value in list(FieldType):
            part.type = FieldType(value)
        elif key in _SCALARS and isinstance(value, _SCALARS[key]):
            setattr(part, key, storable(str(value)) if key == "example" else value)
        elif key != "kind":
            raise InputError(
                _('%(path)s has an unknown key "%(key)s", or a value of the wrong type for it.')
                % {"path": path, "key": key}
            )
    is_real = part.kind in (Kind.ELEMENT, Kind.TEMPLATE, Kind.FIELD)
    is_leaf = part.kind in (Kind.TEMPLATE, Kind.FIELD)
    is_whole = bool(part.tag) == is_real and bool(part.texts) == (part.kind is Kind.TEMPLATE) and 0 <= part.share <= 1
    if part.name and part.kind not in (Kind.FIELD, Kind.SET):
        raise InputError(_('%(path)s has a "name", which only fields and sets have.') % {"path": path})
    if not is_whole or (is_leaf and part.children):
        raise InputError(
            _('%(path)s has a "tag", "texts", "share" or "children" that does not suit its kind, %(kind)s.')
            % {"path": path, "kind": part.kind}
        )
    return part
