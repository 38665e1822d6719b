"""A person's edits outlive the learning. Those of a field that is gone wait on a shelf until it is back."""

import hashlib
from collections.abc import Collection
from typing import Any

EDITS = ("renamed", "dropped", "shelved")


def fitted_edits(
    names: Collection[str], renamed: dict[str, str], dropped: list[str], shelved: dict[str, Any]
) -> dict[str, Any]:
    """The fields in `EDITS`, for a wrapper that has these names now."""
    shelf = shelved | {
        _digest(name): {"name": renamed.get(name), "dropped": name in dropped} for name in (*renamed, *dropped)
    }
    edits = {name: shelf.pop(_digest(name)) for name in names if _digest(name) in shelf}
    # Of two fields that want one name, the one that had it last keeps it.
    wanting = sorted((name for name, edit in edits.items() if edit["name"]), key=lambda name: name in renamed)
    possible = {first: now for now, first in {edits[name]["name"]: name for name in wanting}.items()}
    while clashing := [first for first, now in possible.items() if now in names and now not in possible]:
        del possible[clashing[0]]
    shelf |= {_digest(name): edits[name] for name in wanting if name not in possible}
    return {"renamed": possible, "dropped": sorted(name for name in edits if edits[name]["dropped"]), "shelved": shelf}


def _digest(name: str) -> str:
    """A field's name comes from a page's label, which must not outlive the page."""
    return hashlib.sha256(name.encode()).hexdigest()
