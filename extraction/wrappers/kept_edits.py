"""A person's edits outlive the learning. Those of a field that is gone wait on a shelf until it is back."""

import hashlib
from dataclasses import dataclass, fields, replace
from typing import Any

from pageseg.mining.wrappers.data_keys import data_keys, record_sets, walk_keys
from pageseg.mining.wrappers.pattern import PAGE, FieldType, Wrapper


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

    def fitted_to(self, learned: Wrapper | None) -> "Edits":
        """For a wrapper that was just learned. Without one, all go on the shelf."""
        names = learned.named_parts() if learned else {}
        shelf = self._shelf()
        edits = {name: shelf.pop(_digest(name)) for name in names if _digest(name) in shelf}
        # Of two fields that want one name, the one that had it last keeps it.
        wanting = sorted((name for name, edit in edits.items() if edit["name"]), key=lambda name: name in self.renamed)
        possible = {first: now for now, first in {edits[name]["name"]: name for name in wanting}.items()}
        while clashing := [first for first, now in possible.items() if now in names and now not in possible]:
            del possible[clashing[0]]
        shelf |= {_digest(name): edits[name] for name in wanting if name not in possible}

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

    def _shelf(self) -> dict[str, Any]:
        dropped, picked = set(() if self.only_picked else self.dropped), set(self.picked)
        rows = {self.row_unit} - {"", PAGE}
        earlier = {key: edit | {"rows": False} for key, edit in self.shelved.items()} if self.row_unit else self.shelved
        return earlier | {
            _digest(name): {
                "name": self.renamed.get(name),
                "dropped": name in dropped,
                "type": self.types.get(name),
                "picked": name in picked,
                "rows": name in rows,
            }
            for name in (*self.renamed, *dropped, *self.types, *picked, *rows)
        }


EDITS = tuple(field.name for field in fields(Edits))


def unpicked(wrapper: Wrapper, picked: list[str], rows: str) -> list[str]:
    """What is dropped where only these are kept. Rows need a field, so their set stays whole until one is picked."""
    names = wrapper.named_parts()
    paths = {key.name: path for path, key in walk_keys(data_keys(wrapper)) if key.name in names and not key.is_set}
    kept = paths.keys() & picked
    if not any(rows in paths[name] for name in kept):
        kept |= {name for name, path in paths.items() if rows in path}
    return sorted(names.keys() - kept - {outer for name in kept for outer in paths[name]})


def _digest(name: str) -> str:
    """A field's name comes from a page's label, which must not outlive the page."""
    return hashlib.sha256(name.encode()).hexdigest()
