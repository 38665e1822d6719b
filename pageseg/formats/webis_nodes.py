"""`nodes.csv` and `nodes-texts.csv` of a Webis folder."""

import csv
import io
from typing import NamedTuple

from pageseg.errors import InputError
from pageseg.formats.csv_table import read_rows
from pageseg.formats.json_text import is_number
from pageseg.geometry import plain_number
from pageseg.layout import TEXT, Layout, Node
from pageseg.limits import DEFAULT_LIMITS, Limits
from pageseg.translation import gettext as _
from pageseg.translation import grouped

_EDGES = ("left", "top", "right", "bottom")


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    xpath: str


def read(nodes_csv: bytes, texts_csv: bytes | None, width: int, height: int, limits: Limits = DEFAULT_LIMITS) -> Layout:
    texts = _read_texts(texts_csv) if texts_csv else {}
    nodes = []
    for (left, top, right, bottom, xpath), parent in _in_document_order(_read_boxes(nodes_csv, limits)):
        step = xpath.rpartition("/")[2].partition("[")[0].upper()
        text, characters = texts.get(xpath, ("", 0))
        tag = TEXT if step == "TEXT()" else step
        nodes.append(Node(left, top, right - left, bottom - top, tag, xpath, parent, text, characters))
    return Layout(width, height, tuple(nodes))


def write(layout: Layout) -> tuple[bytes, bytes]:
    """The contents of nodes.csv and of nodes-texts.csv."""
    boxes, texts = io.StringIO(), io.StringIO()
    csv.writer(boxes, lineterminator="\n").writerows(
        [("left", "bottom", "right", "top", "xpath")]
        + [(*map(plain_number, (node.x, node.bottom, node.right, node.y)), node.xpath) for node in layout.nodes]
    )
    csv.writer(texts, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(
        [("xpath", "ncharacter", "text")]
        + [(node.xpath, node.characters, node.text) for node in layout.nodes if node.is_text or node.characters]
    )
    return boxes.getvalue().encode(errors="replace"), texts.getvalue().encode(errors="replace")


def _read_boxes(data: bytes, limits: Limits) -> list[_Box]:
    boxes: list[_Box] = []
    for line, cells in read_rows(data, "nodes.csv", (*_EDGES, "xpath")):
        if len(boxes) == limits.nodes:
            raise InputError(
                _("nodes.csv has over %(limit)s nodes. Use a page with fewer.") % {"limit": grouped(limits.nodes)}
            )
        left, top, right, bottom = (_number(cells[i], "nodes.csv", line, _EDGES[i]) for i in range(4))
        xpath = _xpath(cells[4], "nodes.csv", line)
        if right < left or bottom < top:
            raise InputError(
                _(
                    "nodes.csv, line %(line)s: the box ends before it starts. "
                    "Make right at least left, and bottom at least top."
                )
                % {"line": line}
            )
        boxes.append(_Box(left, top, right, bottom, xpath))
    return boxes


def _read_texts(data: bytes) -> dict[str, tuple[str, int]]:
    texts = {}
    for line, (xpath, count, text) in read_rows(data, "nodes-texts.csv", ("xpath", "ncharacter"), ("text",)):
        characters = _number(count, "nodes-texts.csv", line, "ncharacter")
        if not isinstance(characters, int) or characters < 0:
            raise InputError(
                _('nodes-texts.csv, line %(line)s: ncharacter is "%(count)s". Give a whole number from 0.')
                % {"line": line, "count": count}
            )
        texts[_xpath(xpath, "nodes-texts.csv", line)] = (text.strip(), characters)
    return texts


def _xpath(cell: str, name: str, line: int) -> str:
    if not cell.lstrip().startswith("/"):
        raise InputError(
            _("%(name)s, line %(line)s has no xpath. Give one such as /HTML[1]/BODY[1], or remove the line.")
            % {"name": name, "line": line}
        )
    return cell.strip()


def _number(cell: str, name: str, line: int, column: str) -> float:
    try:
        value = float(cell)
    except ValueError:
        value = None
    if not is_number(value):
        raise InputError(
            _('%(name)s, line %(line)s: %(column)s is "%(cell)s". Give a plain number, such as 1200 or 12.5.')
            % {"name": name, "line": line, "column": column, "cell": cell[:40]}
        )
    return plain_number(value)


def _in_document_order(boxes: list[_Box]) -> list[tuple[_Box, int]]:
    """Each box with its parent's index. Siblings keep the order of the file, which may have been sorted."""
    first: dict[str, int] = {}
    for index, box in enumerate(boxes):
        first.setdefault(box.xpath, index)
    children: dict[int, list[int]] = {}
    for index, box in enumerate(boxes):
        ancestor = box.xpath.rpartition("/")[0]
        while ancestor and ancestor not in first:
            ancestor = ancestor.rpartition("/")[0]
        children.setdefault(first.get(ancestor, -1), []).append(index)
    ordered: list[tuple[_Box, int]] = []
    waiting = [(index, -1) for index in reversed(children.get(-1, ()))]
    while waiting:
        index, parent = waiting.pop()
        waiting.extend((child, len(ordered)) for child in reversed(children.get(index, ())))
        ordered.append((boxes[index], parent))
    return ordered
