"""Names for fields and sets: from a column's heading or the text beside them, else from ids, classes and roles."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS
from pageseg.dom.struck import names_price
from pageseg.mining.phrases import COLONS
from pageseg.mining.wrappers.column_pattern import settle_columns
from pageseg.mining.wrappers.name_choice import LONGEST_NAME, name_from_marks, slug
from pageseg.mining.wrappers.page_node import COLUMN, GATHERED, NUMBERED, OLD_PRICE, PRICE, TEXT
from pageseg.mining.wrappers.pattern import ITEM_ERROR, ITEM_URL, NOTES, PAGE, UNPLACED, Kind, Part
from pageseg.mining.wrappers.price_names import OLD_PRICE_NAME, PRICE_NAME, PriceField, one_column
from pageseg.mining.wrappers.price_words import Says, label_says
from pageseg.mining.wrappers.table_rows import IN_PARTS, column_name
from pageseg.mining.wrappers.texts import PLAIN, label_key, split_prefix

__all__ = ["LONGEST_NAME", "RESERVED", "name_parts", "without_label"]

RESERVED = ("file", "url", UNPLACED)
"""The other columns of a table of records."""

_TAG_NAMES = {"title": "page_title", "#section": "section"}
_TAG_NAMES |= dict.fromkeys(HEADINGS, "heading")
_PRICE_NAMES = {PRICE: PRICE_NAME, OLD_PRICE: OLD_PRICE_NAME}
_STANDING_ALONE = {"h1", "h2", "div", "p"}


def name_parts(root: Part) -> None:
    settle_columns(root)
    _Namer(root).name_record(root, _Surroundings(_Record()))


@dataclass(eq=False)
class _Record:
    """The page, or a record of a set."""

    prices: defaultdict[str, list[PriceField]] = field(default_factory=lambda: defaultdict(list))
    has_heading: bool = False
    is_past_headline: bool = False


class _Surroundings(NamedTuple):
    record: _Record
    label: str = ""
    """The nearest text beside the part."""
    is_announced: bool = False
    """That text is sure to be a label."""
    hint: str = ""
    """What the elements around it are called."""
    is_own_hint: bool = False
    """The element so called holds no other text."""
    element: tuple[str, tuple[str, ...]] = ("", ())
    in_set: bool = False
    in_list: bool = False
    """In a set of plain values."""
    heading: str = ""
    """The label of the set, which names none of its fields."""
    column: Part | None = None
    share: float = 1.0


class _Namer:
    def __init__(self, root: Part) -> None:
        self._taken = {*RESERVED, NOTES, ITEM_URL, ITEM_ERROR, PAGE}
        self._kept = {column_name(part.tag) for part in root.walk() if part.tag.startswith(COLUMN)}
        self._kept |= {name for part in root.walk() if (name := _PRICE_NAMES.get(part.tag))}
        """For the columns that are headed so, and for the prices."""
        self._counts: Counter[str] = Counter()
        self._alike: defaultdict[Hashable, dict[str, frozenset[int]]] = defaultdict(dict)

    def name_record(self, record: Part, around: _Surroundings) -> None:
        around.record.has_heading = any(part.tag in HEADINGS and part.fields() for part in record.walk())
        self._name(record.children, around)
        for name, fields in around.record.prices.items():
            column = one_column(fields, in_set=around.in_set)
            shared = self._free_name(
                column[0].own_name if len(column) == 1 and column[0].is_labelled else name, is_kept=True
            )
            for price in fields:
                price.part.name = shared if price in column else self._free_name(price.own_name)

    def _name(self, parts: list[Part], around: _Surroundings, beside: str = "") -> None:
        for part in parts:
            anchors = [text for text in part.labels + part.after if text != around.heading and not text.endswith(".")]
            label = next(iter(anchors), "") or beside or around.label
            own_hint = name_from_marks(part.marks) or _TAG_NAMES.get(part.tag, "")
            # The constant text before a heading or a named block is seldom its label: it may be the site's name.
            is_announced = label.endswith(COLONS) or bool(part.labels or (part.after and not part.loose))
            if own_hint and part.tag in _STANDING_ALONE and not is_announced:
                label = ""
            here = around._replace(
                label=label,
                is_announced=is_announced or (around.is_announced and label == around.label),
                hint=own_hint or around.hint,
                is_own_hint=len(part.fields()) <= 1 if own_hint else around.is_own_hint,
            )
            around.record.is_past_headline |= part.tag == "h1"
            beside = ""
            if part.kind is Kind.TEMPLATE:
                beside = part.texts[0] if _reads_as_label(part) else ""
            elif part.kind is Kind.FIELD:
                self._name_field(part, here)
            elif part.holds_records():
                self._name_set(part, here._replace(label="") if part.holds else here)
            else:
                self._name(part.children, _inside(part, here), label if part.after and label.endswith(COLONS) else "")

    def _name_set(self, records: Part, around: _Surroundings) -> None:
        first = next(child for child in records.walk() if child.tag)
        label = next(iter(first.after), around.label)
        records.name = self._free_name(slug(label) or f"{name_from_marks(first.marks) or around.hint or 'record'}_list")
        self.name_record(records, _Surroundings(_Record(), in_set=True, heading=label))

    def _name_field(self, part: Part, around: _Surroundings) -> None:
        """Fields that look the same and never meet on a page are one field, in two variants of the template."""
        if around.column:
            part.name = self._free_name(_name_in_column(part, around.column, around), is_kept=True)
        elif around.element[0] in (PRICE, OLD_PRICE):
            self._name_price(part, around)
        elif around.in_set or not (around.label or around.hint):
            part.name = self._free_name(_field_name(part, around))
        else:
            name = _field_name(part, around)
            alike = self._alike[name, part.shape, around.label or (part.marks, around.element)]
            part.name = next((known for known, pages in alike.items() if pages.isdisjoint(part.seen_on)), "")
            part.name = part.name or self._free_name(name)
            alike[part.name] = alike.get(part.name, frozenset()) | part.seen_on

    def _name_price(self, part: Part, around: _Surroundings) -> None:
        is_old, says = around.element[0] == OLD_PRICE, label_says(around.label)
        name = OLD_PRICE_NAME if is_old else PRICE_NAME
        label = slug(around.label)
        is_other = bool(label) and around.is_announced and says in (Says.OTHER, None)
        if is_other or around.in_list:
            own = (f"old_{label}" if is_old and not names_price(label) else label) if is_other else name
            if around.in_set:
                part.name = self._free_name(own)
            else:
                self._name_field(part, around._replace(label=own, element=("", ())))
            return
        is_usual = says in (Says.USUAL, Says.FORMER)
        keeps_label = bool(label) and around.is_announced and not is_old
        own_name = name if is_old else label or name_from_marks(around.element[1]) or name
        is_nought = not any(digit in part.example for digit in "123456789")
        rank = (
            is_nought,
            around.share < 0.5,
            is_usual and not is_old,
            not around.record.is_past_headline,
            says is not Says.SALE,
        )
        around.record.prices[name].append(PriceField(part, own_name, around.share, rank, keeps_label))

    def _free_name(self, name: str, *, is_kept: bool = False) -> str:
        free = name = name[: LONGEST_NAME - 8]
        while free in self._taken or (free in self._kept and not is_kept):
            self._counts[name] += 1
            free = f"{name}_{self._counts[name] + 1}"
        self._taken.add(free)
        return free


def _inside(part: Part, here: _Surroundings) -> _Surroundings:
    if part.tag.startswith((COLUMN + NUMBERED, GATHERED)):
        here = here._replace(label="")
    elif part.tag.startswith(COLUMN):
        here = here._replace(column=part, label="", hint="")
    return here._replace(
        label=here.label if len(part.fields()) <= 2 else "",
        element=(part.tag, part.marks) if part.tag else here.element,
        in_set=here.in_set or part.kind is Kind.SET,
        in_list=here.in_list or part.kind is Kind.SET,
        share=here.share * part.share,
    )


def _reads_as_label(template: Part) -> bool:
    text = template.texts[0]
    is_sentence = text.endswith((".", "!", "?")) or len(text.split()) > 5
    return len(template.texts) == 1 and bool(label_key(text)) and not is_sentence and "<a>" not in template.marks


def _name_in_column(part: Part, column: Part, around: _Surroundings) -> str:
    """The first text of a cell has the name of its column, and what else it holds has that name before its own."""
    name, texts = column_name(column.tag), column.fields()
    old = [inner for each in column.walk() if each.tag == OLD_PRICE for inner in each.fields()]
    if part is next((text for text in texts if text not in old), texts[0]):
        return name
    if part in old:
        return OLD_PRICE_NAME if name == PRICE_NAME else f"old_{name}"
    own = _field_name(part, around) if column.tag.endswith(IN_PARTS) else ""
    return "_".join(dict.fromkeys(filter(None, f"{name}_{own}".split("_"))))


def _field_name(part: Part, around: _Surroundings) -> str:
    label = slug(around.label)
    if len(label) > 2 or (label and not around.hint):
        return label
    is_named = name_from_marks(part.marks) or (around.is_own_hint and name_from_marks(around.element[1]))
    if part.shape != PLAIN and not is_named:
        return part.shape
    is_linked = "<a>" in part.marks or around.element[0] == "a"
    if is_linked and around.in_set and not (around.in_list or around.is_own_hint or around.record.has_heading):
        around.record.has_heading = True
        return "title"
    return around.hint or ("text" if part.tag == TEXT else "description")


def without_label(text: str, part: Part) -> str:
    """A value such as `Price: $5` without the label that the template writes in the same piece of text."""
    prefix, rest = split_prefix(text)
    return rest if prefix and label_key(prefix) in map(label_key, part.labels) else text
