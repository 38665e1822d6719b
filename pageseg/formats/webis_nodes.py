"""`nodes.csv` and `nodes-texts.csv` of a Webis folder."""

import csv
import io

from pageseg.errors import InputError
from pageseg.geometry import plain_number
from pageseg.layout import TEXT, Layout, Node


def read(nodes_csv: bytes, texts_csv: bytes | None, width: int, height: int) -> Layout:
    texts = {row["xpath"]: row for row in _rows(texts_csv)} if texts_csv else {}
    nodes: list[Node] = []
    ancestors: list[int] = []
    for row in _rows(nodes_csv):
        try:
            xpath = row["xpath"]
            left, top, right, bottom = (plain_number(float(row[key])) for key in ("left", "top", "right", "bottom"))
        except (KeyError, ValueError) as error:
            raise InputError("nodes.csv needs the columns left, bottom, right, top and xpath.") from error
        while ancestors and not xpath.startswith(nodes[ancestors[-1]].xpath + "/"):
            ancestors.pop()
        step = xpath.rpartition("/")[2].partition("[")[0]
        text = texts.get(xpath, {})
        nodes.append(
            Node(
                left,
                top,
                right - left,
                bottom - top,
                TEXT if step == "text()" else step.upper(),
                xpath,
                ancestors[-1] if ancestors else -1,
                text.get("text", ""),
                int(text.get("ncharacter", 0)),
            )
        )
        ancestors.append(len(nodes) - 1)
    return Layout(width, height, tuple(nodes))


def write(layout: Layout) -> tuple[bytes, bytes]:
    """The contents of nodes.csv and of nodes-texts.csv."""
    boxes, texts = io.StringIO(), io.StringIO()
    csv.writer(boxes, lineterminator="\n").writerows(
        [("left", "bottom", "right", "top", "xpath")]
        + [(node.x, node.bottom, node.right, node.y, node.xpath) for node in layout.nodes]
    )
    csv.writer(texts, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(
        [("xpath", "ncharacter", "text")]
        + [(node.xpath, node.characters, node.text) for node in layout.nodes if node.is_text]
    )
    return boxes.getvalue().encode(errors="replace"), texts.getvalue().encode(errors="replace")


def _rows(data: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
