"""The pattern of a table of records: one set of rows, with a field for each column whatever its values are."""

from collections import defaultdict
from collections.abc import Iterator

from pageseg.mining.wrappers.page_node import COLUMN, TEXT
from pageseg.mining.wrappers.pattern import Kind, Part
from pageseg.mining.wrappers.texts import shape_of


def settle_columns(root: Part) -> None:
    for part in root.walk():
        if part.tag and any(_is_row(inner) for inner, _share in _places(part)):
            _settle_table(part)


def _places(parent: Part, share: float = 1.0) -> Iterator[tuple[Part, float]]:
    """The parts that stand for the children of the parent's node, and how often each occurs."""
    for part in parent.children:
        yield from [(part, share)] if part.tag else _places(part, share * part.share)


def _is_row(part: Part) -> bool:
    return part.tag == "tr" and any(cell.tag.startswith(COLUMN) for cell, _share in _places(part))


def _settle_table(table: Part) -> None:
    places = list(_places(table))
    rows = [(part, share) for part, share in places if _is_row(part)]
    seen_on = frozenset().union(*(row.seen_on for row, _share in rows))
    total = sum(share for _row, share in rows)
    variants: defaultdict[str, list[tuple[Part, float]]] = defaultdict(list)
    order: list[str] = []
    for row, weight in sorted(rows, key=lambda pair: -len(pair[0].fields())):
        place = 0
        for cell, share in _places(row):
            if cell.tag not in order:
                order.insert(place, cell.tag)
            place = order.index(cell.tag) + 1
            variants[cell.tag].append((cell, share * weight / total if total else share))
    row = Part(Kind.ELEMENT, tag="tr", children=[_column(variants[tag]) for tag in order], seen_on=seen_on)
    is_single = len(seen_on) > 1 and len(rows) == 1 and any(part is rows[0][0] for part in table.children)
    records = row if is_single else Part(Kind.SET, children=[row], seen_on=seen_on)
    children: list[Part] = []
    for part, share in places:
        if part is rows[0][0]:
            children.append(records)
        elif not _is_row(part):
            children.append(_optional(part, share))
    table.children = children


def _column(variants: list[tuple[Part, float]]) -> Part:
    cell = max((cell for cell, _share in variants), key=lambda cell: len(cell.fields()))
    if cell.kind is Kind.TEMPLATE and len(cell.texts) > 1 and cell.tag.count(":") > 1:
        _make_field(cell)
    elif cell.kind is Kind.TEMPLATE:
        cell.children = [Part(Kind.TEMPLATE, tag=TEXT, texts=cell.texts, seen_on=cell.seen_on)]
        cell.kind, cell.texts = Kind.ELEMENT, ()
    if cell.tag.count(":") == 1:
        for part, _share in _places(cell):
            if part.kind is Kind.TEMPLATE and part.tag == TEXT:
                _make_field(part)
    cell.labels, cell.after, cell.loose, cell.position = (), (), False, None
    return _optional(cell, sum(share for _cell, share in variants))


def _make_field(part: Part) -> None:
    part.kind, part.shape, part.example, part.texts = Kind.FIELD, shape_of(part.texts[0]), part.texts[0][:80], ()


def _optional(part: Part, share: float) -> Part:
    return part if share >= 1 else Part(Kind.OPTIONAL, share=round(share, 2), children=[part], seen_on=part.seen_on)
