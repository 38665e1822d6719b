"""A person's edits outlive the learning. Those of a field that is gone wait on a shelf until it is back."""

from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass, fields, replace
from typing import Any

from extraction.wrappers.field_identity import Identity, digest, identities
from pageseg.mining.wrappers.data_keys import data_keys, record_sets, walk_keys
from pageseg.mining.wrappers.pattern import PAGE, FieldType, Wrapper

_CHANGES = ("name", "dropped", "type", "picked")


@dataclass(frozen=True)
class Edits:
    """The fields of a `StoredWrapper` with these names. All go by the names that were learned."""

    renamed: dict[str, str]
    dropped: list[str]
    types: dict[str, str]
    picked: list[str]
    only_picked: bool
    row_unit: str
    shelved: dict[str, Any]

    @property
    def has_row_unit(self) -> bool:
        return bool(self.row_unit) or any(edit.get("rows") for edit in self.shelved.values())

    @property
    def waiting(self) -> int:
        """How many edited fields the wrapper lacks. What a row is counts apart."""
        return sum(any(map(edit.get, _CHANGES)) for edit in self.shelved.values())

    def applied_to(self, learned: Wrapper) -> Wrapper:
        """Changes its parts in place. They were checked when they were made, so nothing is refused."""
        dropped, picked = set(self.dropped), set(self.picked)
        for first, parts in learned.named_parts().items():
            for part in parts:
                part.name, part.type = self.renamed.get(first, first), FieldType(self.types.get(first, part.type))
                part.dropped, part.chosen = first in dropped, first in picked
        names = (self.row_unit or learned.rows, learned.item_set, learned.item_link)
        rows, item_set, item_link = (name if name == PAGE else self.renamed.get(name, name) for name in names)
        edited = replace(learned, rows=rows, item_set=item_set, item_link=item_link)
        # MoB 0.1.0 let the rows' set be dropped.
        return edited if rows in record_sets(edited) else replace(edited, rows=PAGE)

    def shelved_from(self, learned: Wrapper) -> "Edits":
        """For a wrapper that is about to be forgotten. Each edit goes on the shelf with what tells its field."""
        row_unit = self.row_unit
        if not self.has_row_unit:
            row_unit = PAGE if self.applied_to(deepcopy(learned)).rows == PAGE else learned.rows
        shelf = replace(self, row_unit=row_unit)._shelf(identities(learned))
        return Edits({}, [], {}, [], self.only_picked, PAGE if row_unit == PAGE else "", shelf)

    def fitted_to(self, learned: Wrapper | None) -> "Edits":
        """For a wrapper that was just learned. Without one, all go on the shelf."""
        names = identities(learned) if learned else {}
        shelf = self._shelf({})
        keys = _shelf_keys(shelf, names)
        edits = {name: shelf.pop(key) for name, key in keys.items()}
        # Of two fields that want one name, the one that had it last keeps it.
        wanting = sorted((name for name in edits if edits[name]["name"]), key=lambda name: edits[name].get("round", 0))
        possible = {first: now for now, first in {edits[name]["name"]: name for name in wanting}.items()}
        while clashing := [first for first, now in possible.items() if now in names and now not in possible]:
            del possible[clashing[0]]
        shelf |= {keys[name]: edits[name] for name in wanting if name not in possible}

        def having(key: str) -> list[str]:
            return sorted(name for name, edit in edits.items() if edit.get(key))

        row_unit = PAGE if self.row_unit == PAGE else next(iter(having("rows")), "")
        if learned and not self.has_row_unit:
            row_unit = learned.rows
        picked, dropped = having("picked"), having("dropped")
        if learned and self.only_picked:
            dropped = unpicked(learned, picked, row_unit or learned.rows)
        types = {name: edits[name]["type"] for name in having("type")}
        return Edits(possible, dropped, types, picked, self.only_picked, row_unit, shelf)

    def _shelf(self, known: Mapping[str, Identity]) -> dict[str, Any]:
        """A field that is not `known` goes by its name, as all did in MoB 0.1.0."""
        dropped, picked = set(() if self.only_picked else self.dropped), set(self.picked)
        rows = {self.row_unit} - {"", PAGE}
        shelf = {key: edit | ({"rows": False} if self.row_unit else {}) for key, edit in self.shelved.items()}
        this_round = 1 + max((edit.get("round", 0) for edit in shelf.values()), default=0)
        for name in (*self.renamed, *dropped, *self.types, *picked, *rows):
            identity = known.get(name, Identity(digest(name), ""))
            shelf[identity.place] = {
                "name": self.renamed.get(name),
                "dropped": name in dropped,
                "type": self.types.get(name),
                "picked": name in picked,
                "rows": name in rows,
                "telling_name": identity.telling_name,
                "round": this_round,
            }
        return {key: edit for key, edit in shelf.items() if edit.get("rows") or any(map(edit.get, _CHANGES))}


EDITS = tuple(field.name for field in fields(Edits))


def unpicked(wrapper: Wrapper, picked: list[str], rows: str) -> list[str]:
    """What is dropped where only these are kept. Rows need a field, so their set stays whole until one is picked."""
    names = wrapper.named_parts()
    paths = {key.name: path for path, key in walk_keys(data_keys(wrapper)) if key.name in names and not key.is_set}
    kept = paths.keys() & picked
    if not any(rows in paths[name] for name in kept):
        kept |= {name for name, path in paths.items() if rows in path}
    return sorted(names.keys() - kept - {outer for name in kept for outer in paths[name]})


def renamed_data(stored: Any, renamed: Mapping[str, str], dropped: Collection[str] = ()) -> Any:
    """A row's data or boxes. A record stays, even if all its fields are dropped."""
    if isinstance(stored, list):
        return [renamed_data(member, renamed, dropped) for member in stored]
    if not isinstance(stored, dict):
        return stored
    kept = (name for name in stored if name not in dropped)
    return {renamed.get(name, name): renamed_data(stored[name], renamed, dropped) for name in kept}


def _shelf_keys(shelf: Mapping[str, Any], names: Mapping[str, Identity]) -> dict[str, str]:
    """The key of each field's edit. A name serves only for an edit whose place no field has."""
    places = {identity.place for identity in names.values()}
    moved = {edit["telling_name"]: key for key, edit in shelf.items() if edit.get("telling_name") and key not in places}
    keys = {}
    for name, identity in names.items():
        if key := next((k for k in (digest(name), identity.place, moved.get(identity.telling_name)) if k in shelf), ""):
            keys[name] = key
    return keys
