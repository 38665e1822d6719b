"""`layout.json`: the stored form of a layout, which the layout reader writes in the browser.

    {"version": 1, "url", "title", "width", "height", "view"?: {"device", "dark"}, "window"?: [WIDTH, HEIGHT],
     "styles": [{PROPERTY: VALUE}],
     "nodes": [{"tag", "xpath", "parent", "x", "y", "width", "height",
                "text"?, "characters"?, "attributes"?, "style"?}]}

`style` is an index into `styles`. `characters` defaults to the length of `text`, and `view` to a light desktop.
"""

import dataclasses
import json
from typing import Any

from pageseg.errors import InputError
from pageseg.formats.json_text import is_number, parse_json
from pageseg.geometry import plain_number
from pageseg.layout import Layout, Node
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.translation import gettext as _
from pageseg.translation import grouped
from pageseg.view import DEVICES, View

VERSION = 1
_NOTHING: dict[str, str] = {}


def read(data: bytes | str, limits: Limits = DEFAULT_LIMITS) -> Layout:
    return from_json(parse_json(data, _("The layout")), limits)


def write(layout: Layout) -> bytes:
    text = json.dumps(to_json(layout), ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace")


def from_json(data: Any, limits: Limits = DEFAULT_LIMITS) -> Layout:
    if not isinstance(data, dict) or not isinstance(data.get("nodes"), list):
        raise InputError(_('The layout has no list of "nodes". Use a layout.json that MoB wrote.'))
    if data.get("version") != VERSION:
        raise InputError(
            _("The layout is not of version %(version)s. Capture the page again, or upgrade MoB.")
            % {"version": VERSION}
        )
    if len(data["nodes"]) > limits.nodes:
        raise InputError(
            _("The layout has %(count)s nodes. Use a page with at most %(limit)s.")
            % {"count": grouped(len(data["nodes"])), "limit": grouped(limits.nodes)}
        )
    width, height = data.get("width"), data.get("height")
    if not (is_number(width) and is_number(height) and 1 <= width <= limits.width and 1 <= height <= limits.height):
        raise InputError(
            _('The layout needs a "width" from 1 to %(widest)s and a "height" from 1 to %(tallest)s.')
            % {"widest": grouped(limits.width), "tallest": grouped(limits.height)}
        )
    styles, url, title = data.get("styles", []), data.get("url", ""), data.get("title", "")
    if not isinstance(styles, list) or not all(_is_text_map(style) for style in styles):
        raise InputError(_('The layout\'s "styles" must be a list of objects with text values.'))
    if not isinstance(url, str) or not isinstance(title, str):
        raise InputError(_('The layout\'s "url" and "title" must be text.'))
    nodes = tuple(_read_node(item, index, styles) for index, item in enumerate(data["nodes"]))
    _check_order(nodes)
    view, window = _read_view(data.get("view", {})), _read_window(data.get("window"), limits)
    return Layout(round(width), round(height), nodes, url, title, view, window)


def to_json(layout: Layout) -> dict[str, Any]:
    styles: dict[tuple[tuple[str, str], ...], int] = {}
    nodes = []
    for node in layout.nodes:
        item: dict[str, Any] = {"tag": node.tag, "xpath": node.xpath, "parent": node.parent}
        item.update(x=plain_number(node.x), y=plain_number(node.y))
        item.update(width=plain_number(node.width), height=plain_number(node.height))
        if node.text:
            item["text"] = node.text
        if node.characters != len(node.text):
            item["characters"] = node.characters
        if node.attributes:
            item["attributes"] = dict(node.attributes)
        if node.style:
            item["style"] = styles.setdefault(tuple(node.style.items()), len(styles))
        nodes.append(item)
    return {
        "version": VERSION,
        "url": layout.url,
        "title": layout.title,
        "width": layout.width,
        "height": layout.height,
        **({} if layout.view == View() else {"view": dataclasses.asdict(layout.view)}),
        **({"window": list(layout.window)} if layout.window else {}),
        "styles": [dict(style) for style in styles],
        "nodes": nodes,
    }


def _read_view(item: Any) -> View:
    view = View(item.get("device", "desktop"), item.get("dark", False)) if isinstance(item, dict) else None
    if view is None or view.device not in DEVICES or not isinstance(view.dark, bool):
        raise InputError(_('The layout\'s "view" is malformed. Write it like {"device": "phone", "dark": false}.'))
    return view


def _read_window(item: Any, limits: Limits) -> tuple[int, int] | None:
    if item is None:
        return None
    if not (isinstance(item, list) and len(item) == 2 and all(is_number(n) and 1 <= n <= limits.height for n in item)):
        raise InputError(_('The layout\'s "window" is malformed. Write it like [1366, 768].'))
    return round(item[0]), round(item[1])


def _read_node(item: Any, index: int, styles: list[dict[str, str]]) -> Node:
    try:
        x, y, width, height = item["x"], item["y"], item["width"], item["height"]
        tag, xpath, parent, text = item["tag"], item["xpath"], item["parent"], item.get("text", "")
        characters, attributes = item.get("characters", len(text)), item.get("attributes", _NOTHING)
        style = styles[item["style"]] if "style" in item else _NOTHING
        valid = (
            all(map(is_number, (x, y, width, height, characters)))
            and min(width, height, characters) >= 0
            and type(tag) is type(xpath) is type(text) is str
            and type(parent) is type(characters) is int
            and _is_text_map(attributes)
        )
    except (KeyError, TypeError, IndexError):
        valid = False
    if not valid:
        raise InputError(
            _("Node %(index)s of the layout is malformed. Give it a tag, an xpath, a parent and a box of numbers.")
            % {"index": index}
        )
    return Node(x, y, width, height, tag, xpath, parent, text, characters, attributes, style)


def _check_order(nodes: tuple[Node, ...]) -> None:
    ancestors = [-1]
    for index, node in enumerate(nodes):
        while ancestors and ancestors[-1] != node.parent:
            ancestors.pop()
        if not ancestors:
            raise InputError(
                _("Node %(index)s of the layout does not follow its parent. List nodes in document order.")
                % {"index": index}
            )
        ancestors.append(index)


def _is_text_map(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(item, str) for item in value.values())
