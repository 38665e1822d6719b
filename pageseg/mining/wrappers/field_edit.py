"""Renaming and dropping a wrapper's fields."""

import copy
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from pageseg.errors import InputError
from pageseg.mining.wrappers.field_names import LONGEST_NAME, RESERVED
from pageseg.mining.wrappers.pattern import Kind, Part, Wrapper
from pageseg.translation import gettext as _


def edit_fields(
    wrapper: Wrapper, *, rename: Mapping[str, str] | None = None, drop: Iterable[str] = (), restore: Iterable[str] = ()
) -> Wrapper:
    """A copy with other names and without some fields. All three go by the names that the wrapper has now."""
    edited = copy.deepcopy(wrapper)
    parts = edited.named_parts()
    rename, drop, restore = rename or {}, list(drop), list(restore)
    for name in (*rename, *drop, *restore):
        if name not in parts:
            near = get_close_matches(name, parts, n=5, cutoff=0.4) or list(parts)[:5]
            raise InputError(
                _('The wrapper has no field "%(name)s". Choose one that it has, such as %(choices)s.')
                % {"name": name, "choices": ", ".join(near)}
            )
    taken: set[str] = set()
    for name, same in parts.items():
        new_name = rename.get(name, name).strip()
        check_name(new_name)
        if new_name in taken:
            raise InputError(
                _('Two fields would be named "%(name)s". Give one of them another name.') % {"name": new_name}
            )
        taken.add(new_name)
        for part in same:
            part.name = new_name
            part.dropped = name in drop or (part.dropped and name not in restore)
    return edited


def check_name(name: str) -> None:
    if name in RESERVED:
        raise InputError(
            _('The name "%(name)s" is reserved for a column that MoB adds. Choose another.') % {"name": name}
        )
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(
            _("A field's name is one line of 1 to %(limit)s characters. Type such a name.") % {"limit": LONGEST_NAME}
        )


def check_names(parent: Part, names: dict[str, bool] | None = None, in_set: bool = False) -> None:
    """Refuses a pattern whose names are missing or clash. Only fields outside all sets may share one."""
    names = {} if names is None else names
    for part in parent.children:
        if part.kind is Kind.FIELD or part.holds_records():
            check_name(part.name)
            may_share = part.kind is Kind.FIELD and not in_set
            if part.name in names and not (may_share and names[part.name]):
                raise InputError(
                    _('Two fields are named "%(name)s". Give one of them another name.') % {"name": part.name}
                )
            names[part.name] = may_share
        check_names(part, names, in_set or part.kind is Kind.SET)
