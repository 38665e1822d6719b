"""The keys of a wrapper's data: parts that share a name are one key, and an item's page adds to its record."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pageseg.errors import InputError
from pageseg.mining.wrappers.pattern import ITEM_ERROR, ITEM_URL, PAGE, FieldType, Kind, Part, Wrapper
from pageseg.translation import gettext as _

Path = tuple[str, ...]
"""The names of the sets that lead to a record."""


@dataclass(eq=False)
class Key:
    name: str
    type: FieldType = FieldType.TEXT
    many: bool = False
    """Its value is a list."""
    is_set: bool = False
    dropped: bool = False
    """It is, or a set around it is."""
    chosen: bool = False
    example: str = ""
    of_item: bool = False
    """It comes from the item's own page."""
    members: dict[str, Key] = field(default_factory=dict)
    """The keys of a set's records."""


def data_keys(wrapper: Wrapper) -> dict[str, Key]:
    keys: dict[str, Key] = {}
    _collect(wrapper.root, keys, Key(""), False)
    if wrapper.item:
        for _path, key in list(walk_keys(keys)):
            if key.name == wrapper.item_set:
                key.members[ITEM_URL] = Key(ITEM_URL, FieldType.ADDRESS, dropped=key.dropped)
                _collect(wrapper.item.root, key.members, Key("", dropped=key.dropped, of_item=True), False)
                key.members[ITEM_ERROR] = Key(ITEM_ERROR, dropped=key.dropped)
    return keys


def _collect(parent: Part, keys: dict[str, Key], around: Key, in_list: bool) -> None:
    for part in parent.children:
        is_set = part.holds_records()
        if not is_set and part.kind is not Kind.FIELD:
            _collect(part, keys, around, in_list or part.kind is Kind.SET)
            continue
        many, dropped = in_list or is_set, part.dropped or around.dropped
        own = Key(part.name, part.type, many, is_set, dropped, part.chosen, part.example, around.of_item)
        key = keys.setdefault(part.name, own)
        if (key.many, key.is_set, key.of_item) != (many, is_set, around.of_item):
            raise name_clash(part.name)
        key.dropped &= dropped
        _collect(part, key.members, own, False)


def name_clash(name: str) -> InputError:
    return InputError(_('Two fields are named "%(name)s". Give one of them another name.') % {"name": name})


def walk_keys(keys: Mapping[str, Key], path: Path = ()) -> Iterator[tuple[Path, Key]]:
    """Each key at any depth, with the path to its record."""
    for key in keys.values():
        yield path, key
        yield from walk_keys(key.members, (*path, key.name))


def kept_fields(keys: Mapping[str, Key]) -> list[Key]:
    """At any depth."""
    return [key for _path, key in walk_keys(keys) if not (key.is_set or key.dropped)]


def record_sets(wrapper: Wrapper) -> dict[str, Path]:
    """Each set of records that still has a field, with the keys that lead to it."""
    return {key.name: (*path, key.name) for path, key in walk_keys(data_keys(wrapper)) if kept_fields(key.members)}


def dropped_names(wrapper: Wrapper) -> frozenset[str]:
    """The keys that its data lacks: what is dropped, and the sets that have no field left."""
    keys = (key for _path, key in walk_keys(data_keys(wrapper)))
    return frozenset(key.name for key in keys if key.dropped or (key.is_set and not kept_fields(key.members)))


def emptied(item: Any, names: Collection[str]) -> Any:
    """An extraction's record with no value under these names. They stay as keys, so a record stays one."""
    if isinstance(item, dict):
        return {name: [] if name in names else emptied(member, names) for name, member in item.items()}
    return [emptied(member, names) for member in item] if isinstance(item, list) else item


def records_at(record: Mapping[str, Any], path: Path, *, blank: bool = False) -> list[Mapping[str, Any]]:
    """With `blank`, also those that have no key: in `data`, their fields are all dropped."""
    records = [record]
    for name in path:
        records = [inner for outer in records for inner in outer.get(name, ()) if inner or blank]
    return records


def set_path(wrapper: Wrapper, name: str) -> Path:
    """Refuses a name that is none of `record_sets`."""
    if name in (sets := record_sets(wrapper)):
        return sets[name]
    choices = (
        _("Choose one of: %(choices)s.") % {"choices": ", ".join([*sets, PAGE])}
        if sets
        else _("Ask for a row for each page.")
    )
    raise InputError(
        _('The wrapper has no set of records named "%(records)s". %(choices)s') % {"records": name, "choices": choices}
    )
