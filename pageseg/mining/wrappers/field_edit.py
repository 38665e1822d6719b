"""Editing a wrapper: its fields' names and types, which of them are kept, and what a row is."""

import copy
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import count

from pageseg.errors import InputError
from pageseg.mining.wrappers.data_keys import Path, data_keys, name_clash, record_sets, set_path, walk_keys
from pageseg.mining.wrappers.field_names import LONGEST_NAME, RESERVED
from pageseg.mining.wrappers.pattern import ITEM_ERROR, ITEM_URL, NOTES, PAGE, FieldType, Kind, Part, Wrapper
from pageseg.translation import gettext as _

_ADDED_KEYS = (NOTES, ITEM_URL, ITEM_ERROR)
"""No field may take these names. One in a file of version 1 may have them."""


def edit_fields(
    wrapper: Wrapper,
    *,
    rename: Mapping[str, str] | None = None,
    drop: Iterable[str] = (),
    restore: Iterable[str] = (),
    keep: Iterable[str] | None = None,
    types: Mapping[str, str] | None = None,
    rows: str | None = None,
) -> Wrapper:
    """An edited copy. `keep` drops all other fields, and `rows` is `PAGE` or the name of a set.

    All go by the names that the wrapper has now, or else by the new ones in `rename`.
    """
    edited = copy.deepcopy(wrapper)
    parts = edited.named_parts()
    rename = {_known(name, parts): new.strip() for name, new in (rename or {}).items()}
    present = {new: name for name, new in rename.items()} | {name: name for name in parts}

    def named(names: Iterable[str]) -> list[str]:
        return [present[_known(name, present)] for name in names]

    wanted = named([*restore, *(keep or ())])
    _choose(edited, wanted, named(drop), only=keep is not None)
    for name, field_type in (types or {}).items():
        _set_type(parts[present[_known(name, present)]], field_type)
    rows = edited.rows if rows is None else rows if rows == PAGE else present.get(rows, rows)
    _check_rows(edited, rows)
    for name, new in rename.items():
        for part in parts[name]:
            part.chosen |= new != name
    return _renamed(replace(edited, rows=rows), rename, [name for name, same in parts.items() if same[0].dropped])


def name_fields(wrapper: Wrapper, names: Mapping[str, str], *, only: bool = False, rows: str | None = None) -> Wrapper:
    """Renames and keeps fields. Another that has one of the new names gives it up. `only` drops the rest."""
    edited = edit_fields(wrapper, restore=names, keep=names if only else None, rows=rows)
    return _renamed(edited, {name: new.strip() for name, new in names.items()}, edited.named_parts())


def without_drops(wrapper: Wrapper) -> Wrapper:
    """A copy that gives every field."""
    whole = copy.deepcopy(wrapper)
    for part in whole.parts():
        part.dropped = False
    return whole


def with_item(wrapper: Wrapper, item: Wrapper, link: str = "") -> Wrapper:
    """Joins the items' wrapper to the records that hold the field `link`, or else to the rows."""
    homes = {key.name: path[-1] for path, key in walk_keys(data_keys(wrapper)) if path}
    item_set = homes.get(link, wrapper.rows)
    if item_set == PAGE:
        raise InputError(_("The page has no list of items. Start from a page that lists them."))
    listed, own = {*replace(wrapper, item=None).named_parts(), *_ADDED_KEYS}, item.named_parts()
    names: dict[str, str] = {}
    for name in own:
        if name in listed:
            names[name] = free_name(f"item_{name}", {*listed, *own, *names.values()})
    item = _renamed(replace(copy.deepcopy(item), rows=PAGE), names, ())
    return replace(wrapper, item=item, item_set=item_set, item_link=link)


def _known(name: str, names: Collection[str]) -> str:
    if name not in names:
        near = get_close_matches(name, names, n=5, cutoff=0.4) or list(names)[:5]
        raise InputError(
            _('The wrapper has no field "%(name)s". Choose one that it has, such as %(choices)s.')
            % {"name": name, "choices": ", ".join(near)}
        )
    return name


def _choose(wrapper: Wrapper, wanted: list[str], unwanted: list[str], *, only: bool) -> None:
    """A field brings back the sets around it. A set that is kept, or has no field left, brings back its fields."""
    parts = wrapper.named_parts()
    paths = {key.name: path for path, key in walk_keys(data_keys(wrapper)) if key.name in parts}
    dropped = set(parts) if only else {name for name, same in parts.items() if same[0].dropped}
    for name in wanted:
        inner = {other for other, path in paths.items() if name in path}
        dropped -= {name, *paths[name], *(inner if inner <= dropped and inner.isdisjoint(wanted) else ())}
    dropped.update(unwanted)
    for name, same in parts.items():
        for part in same:
            part.dropped = name in dropped
            part.chosen = not part.dropped and (part.chosen or name in wanted)


def _set_type(parts: list[Part], field_type: str) -> None:
    if parts[0].kind is not Kind.FIELD:
        raise InputError(_('"%(name)s" is a set, which has no type. Name one of its fields.') % {"name": parts[0].name})
    if field_type not in list(FieldType):
        raise InputError(
            _('There is no type "%(type)s". Choose one of: %(choices)s.')
            % {"type": field_type, "choices": ", ".join(FieldType)}
        )
    for part in parts:
        part.type = FieldType(field_type)


def _check_rows(wrapper: Wrapper, rows: str) -> None:
    if rows == PAGE:
        return
    if rows == wrapper.rows and rows not in record_sets(wrapper):
        raise InputError(
            _(
                'Each row is a record of "%(name)s", and this would leave none of its fields. Keep one, '
                'or set the rows to "page" or to another set.'
            )
            % {"name": rows}
        )
    set_path(wrapper, rows)


def _renamed(wrapper: Wrapper, rename: Mapping[str, str], yielding: Collection[str]) -> Wrapper:
    """Changes the parts in place. One that is `yielding` takes another name where its own is wanted."""
    parts, names = wrapper.named_parts(), dict(rename)
    for name, new in rename.items():
        check_name(new)
        if new != name and (new in _ADDED_KEYS or (new == PAGE and parts[name][0].kind is Kind.SET)):
            raise _reserved(new)
        if new in yielding and new not in names:
            names[new] = free_name(new, {*parts, *names.values()})
    taken: set[str] = set()
    for name, same in parts.items():
        if (new := names.get(name, name)) in taken:
            raise InputError(_('Two fields would be named "%(name)s". Give one of them another name.') % {"name": new})
        taken.add(new)
        for part in same:
            part.name = new
    rows = PAGE if wrapper.rows == PAGE else names.get(wrapper.rows, wrapper.rows)
    item_set, item_link = (names.get(name, name) for name in (wrapper.item_set, wrapper.item_link))
    return replace(wrapper, rows=rows, item_set=item_set, item_link=item_link)


def free_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name[: LONGEST_NAME - 8]}_{number}" for number in count(2))
    return name if name not in taken and len(name) <= LONGEST_NAME else next(n for n in numbered if n not in taken)


def _reserved(name: str) -> InputError:
    return InputError(_('The name "%(name)s" is reserved for a column that MoB adds. Choose another.') % {"name": name})


def check_name(name: str) -> None:
    if name in RESERVED:
        raise _reserved(name)
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(
            _("A field's name is one line of 1 to %(limit)s characters. Type such a name.") % {"limit": LONGEST_NAME}
        )


def check_names(wrapper: Wrapper) -> None:
    """Refuses names that are missing or clash. Parts may share one if they are of one kind, in the same record."""
    paths: dict[str, Path] = {}
    for path, key in walk_keys(data_keys(wrapper)):
        check_name(key.name)
        if paths.setdefault(key.name, path) != path:
            raise name_clash(key.name)
