"""The values that each field has on some pages, and which of them an example's text stands for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pageseg.errors import InputError
from pageseg.mining.values import MACHINE, PRICE, Conventions, is_date, is_number, is_price, read_number
from pageseg.mining.wrappers.data_keys import Key, Path, data_keys, walk_keys
from pageseg.mining.wrappers.extraction import Extraction
from pageseg.mining.wrappers.pattern import ITEM_URL, FieldType, Part, Wrapper
from pageseg.mining.wrappers.typed_data import typed_value

_NO_DIGITS = re.compile(r"\D+")
_ISO_MONTH = re.compile(r"[12]\d{3}-[01]\d")


class PageData(NamedTuple):
    """An extraction as it is stored."""

    data: Mapping[str, Any]
    conventions: Conventions
    base: str = ""


Found = Extraction | PageData


class Seen(NamedTuple):
    text: str
    record: tuple[int, ...]
    """The number of its page, and of each record around it."""
    conventions: Conventions
    base: str


@dataclass(eq=False)
class Column:
    key: Key
    path: Path
    parts: list[Part]
    tags: set[str] = field(default_factory=set)
    """The tags and marks of its parts, and of the elements around them."""
    values: list[Seen] = field(default_factory=list)

    plain_texts: set[str] = field(default_factory=set)

    def add(self, values: Sequence[Seen]) -> None:
        self.values += values
        self.plain_texts.update(plain(seen.text) for seen in values)

    def by_record(self) -> dict[tuple[int, ...], str]:
        texts: dict[tuple[int, ...], list[str]] = {}
        for seen in self.values:
            texts.setdefault(seen.record, []).append(plain(seen.text))
        return {record: "\n".join(own) for record, own in texts.items()}


def plain(text: str) -> str:
    """Without letter case and spaces."""
    return "".join(text.casefold().split())


def columns_of(wrapper: Wrapper, pages: Iterable[Found] | None) -> list[Column]:
    """Without pages, a field's one value is the example that the wrapper stores."""
    parts = wrapper.named_parts()
    columns = {
        key.name: Column(key, path, parts[key.name])
        for path, key in walk_keys(data_keys(wrapper))
        if key.name in parts and not key.is_set
    }
    stack = [(each.root, set[str]()) for each in (wrapper, wrapper.item) if each]
    while stack:
        part, around = stack.pop()
        around = around | {part.tag, *part.marks}
        stack += [(child, around) for child in part.children]
        if part.name in columns:
            columns[part.name].tags |= around

    found: dict[Column, list[Seen]] = {column: [] for column in columns.values()}

    def add(record: Mapping[str, Any], place: tuple[int, ...], conventions: Conventions, base: str) -> None:
        for name, given in record.items():
            for index, member in enumerate(given if isinstance(given, list) else [given]):
                if isinstance(member, Mapping):
                    add(member, (*place, index), conventions, base)
                elif column := columns.get(name):
                    own_base = record.get(ITEM_URL, base) if column.key.of_item else base
                    found[column].append(Seen(member, place, conventions, own_base))

    if pages is None:
        add({name: [part.example for part in parts[name]] for name in columns}, (), Conventions(), "")
    for number, page in enumerate(pages or ()):
        add(page.data, (number,), page.conventions, page.base)
    for column, values in found.items():
        column.add(values)
    return list(found)


class Example:
    """A text as somebody typed it."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self._plain = plain(text)
        self.is_figure = is_number(self.text) or is_price(self.text)
        self._is_date = is_date(self.text) or bool(_ISO_MONTH.fullmatch(self.text))
        words = r"\s*".join(map(re.escape, self.text.casefold().split()))
        # 47 is no part of 147, nor of 47.04.
        self._part = re.compile(rf"(?<![^\W_])(?<!\d[.,]){words}(?![^\W_]|[.,]\d)")
        self._digits = _NO_DIGITS.sub("", text).strip("0") if self.is_figure else ""
        self._readings: dict[Conventions, set[object]] = {}

    def is_value_of(self, column: Column) -> bool:
        if self._plain in column.plain_texts:
            return True
        may_be_typed = self.is_figure or self._is_date or column.key.type is FieldType.ADDRESS
        return may_be_typed and any(self._is_typed_value(seen, column.key.type) for seen in column.values)

    def is_whole(self, seen: Seen, field_type: FieldType) -> bool:
        """Whether it is the text, or its typed value."""
        return plain(seen.text) == self._plain or self._is_typed_value(seen, field_type)

    def _is_typed_value(self, seen: Seen, field_type: FieldType) -> bool:
        if self._has_other_digits(seen.text):
            return False
        if field_type is FieldType.ADDRESS:
            return self.text in _read(field_type, seen.text, seen.conventions, seen.base)
        if self._is_date and (field_type is FieldType.DATE or is_date(seen.text)):
            return self._means(FieldType.DATE, seen.text, seen.conventions)
        if self.is_figure and (field_type is FieldType.PRICE or is_price(seen.text)):
            return self._means(FieldType.PRICE, seen.text, seen.conventions)
        return (
            self.is_figure and field_type is FieldType.NUMBER and self._means(field_type, seen.text, seen.conventions)
        )

    def is_part(self, seen: Seen) -> bool:
        prices = PRICE.finditer(seen.text) if self.is_figure and not self._has_other_digits(seen.text) else ()
        return bool(self._part.search(seen.text.casefold())) or any(
            self._means(FieldType.PRICE, price[0], seen.conventions) for price in prices
        )

    def _has_other_digits(self, text: str) -> bool:
        """This spares reading most values of a long table."""
        digits = _NO_DIGITS.sub("", text)
        return self._digits not in digits and (self._digits + digits).isascii()

    def _means(self, field_type: FieldType, text: str, conventions: Conventions) -> bool:
        if conventions not in self._readings:
            self._readings[conventions] = set(self._read_as(conventions))
        return not self._readings[conventions].isdisjoint(_read(field_type, text, conventions))

    def _read_as(self, conventions: Conventions) -> Iterator[object]:
        """It may be copied from the page, or written as a table has it."""
        if self._is_date:
            yield from _read(FieldType.DATE, self.text, conventions)
        if self.is_figure:
            yield from _read(FieldType.PRICE, self.text, conventions)
        if re.fullmatch(r"-?\d+(?:\.\d+)?", self.text):
            yield read_number(self.text, MACHINE)


def _read(field_type: FieldType, text: str, conventions: Conventions, base: str = "") -> list[object]:
    """Its typed value, if it has one. Of a price, the amount."""
    with suppress(InputError):
        value = typed_value(field_type, text, conventions, base)
        return [value["amount"] if field_type is FieldType.PRICE else value]
    return []
