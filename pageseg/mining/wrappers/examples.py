"""Naming fields by example: `price=47.04` names the field that has this value on a sample."""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from pageseg.dom.elements import STRUCK
from pageseg.errors import InputError
from pageseg.mining.garbage import collector_paused
from pageseg.mining.phrases import WORD
from pageseg.mining.values import Conventions
from pageseg.mining.wrappers.data_keys import Path, record_sets
from pageseg.mining.wrappers.field_edit import check_name, edit_fields, free_name, name_fields
from pageseg.mining.wrappers.field_types import type_of_figure
from pageseg.mining.wrappers.field_values import Column, Example, Found, Seen, columns_of, plain
from pageseg.mining.wrappers.pattern import PAGE, FieldType, Kind, Wrapper
from pageseg.mining.wrappers.typed_data import shortened
from pageseg.translation import gettext as _

_STRUCK_MARKS = frozenset(f"<{tag}>" for tag in STRUCK)
_OLD_WORDS = frozenset({"old", "was", "before", "list", "regular", "original", "struck", "rrp", "msrp", "compare"})
_MOST_COMPARED = 5000


@collector_paused()
def by_examples(
    wrapper: Wrapper, examples: Iterable[tuple[str, str]], pages: Iterable[Found] | None = None, *, only: bool = False
) -> Wrapper:
    """A copy in which each example, a name and a value, has named and kept its field.

    The values are sought in what the wrapper, with nothing dropped, finds on `pages`,
    or else among the wrapper's own examples. `only` is for a wrapper that was just
    learned: it drops all other fields, and makes the rows those of the examples.
    """
    wrapper = copy.deepcopy(wrapper)
    wanted = _wanted(examples)
    picked = {name: _merged(name, own, pages is not None) for name, own in _picked(wrapper, wanted, pages).items()}
    rows = _rows(wrapper, list(picked.values())) if only else None
    named = name_fields(wrapper, {column.key.name: name for name, column in picked.items()}, only=only, rows=rows)
    return edit_fields(named, types={name: _type(name, column, wanted[name]) for name, column in picked.items()})


def example_fields(wrapper: Wrapper, examples: Iterable[tuple[str, str]], pages: Iterable[Found]) -> dict[str, str]:
    """The new name of each example's field, for a caller that stores edits. It makes no two fields one."""
    picked = _picked(wrapper, _wanted(examples), pages)
    return {_merged(name, own, False).key.name: name for name, own in picked.items()}


def _wanted(examples: Iterable[tuple[str, str]]) -> dict[str, list[Example]]:
    wanted: dict[str, list[Example]] = {}
    for name, text in examples:
        check_name(name.strip())
        if not text.strip():
            raise InputError(_('The example for "%(name)s" is empty. Give a value from a page.') % {"name": name})
        wanted.setdefault(name.strip(), []).append(Example(text))
    return wanted


def _picked(
    wrapper: Wrapper, wanted: dict[str, list[Example]], pages: Iterable[Found] | None
) -> dict[str, list[Column]]:
    columns, has_pages = columns_of(wrapper, pages), pages is not None
    found = {name: _candidates(name, own, columns, wrapper, has_pages) for name, own in wanted.items()}
    home = _home(found.values(), wrapper)
    picked = {name: [_evident(name, group, home, has_pages) for group in groups] for name, groups in found.items()}
    owners: dict[Column, str] = {}
    for name, column in ((name, column) for name, own in picked.items() for column in own):
        if owners.setdefault(column, name) != name:
            raise InputError(
                _('The examples for "%(first)s" and "%(second)s" are of one field, as in "%(text)s". Leave one out.')
                % {"first": owners[column], "second": name, "text": shortened(column.values[0].text)}
            )
    return picked


def _candidates(
    name: str, examples: list[Example], columns: list[Column], wrapper: Wrapper, has_pages: bool
) -> list[list[Column]]:
    """The fields that have all the examples, or else those of each."""
    each = [_holders(name, example, columns, wrapper, has_pages) for example in examples]
    common = [column for column in each[0] if all(column in others for others in each)]
    return [common] if common else each


def _holders(name: str, example: Example, columns: list[Column], wrapper: Wrapper, has_pages: bool) -> list[Column]:
    if whole := list(filter(example.is_value_of, columns)):
        return whole
    constant = [Seen(text, (), Conventions(), "") for part in wrapper.parts() for text in part.texts + part.stock]
    is_constant = any(example.is_whole(seen, FieldType.TEXT) for seen in constant)
    partial = [column for column in columns if any(map(example.is_part, column.values))]
    # A maker that every sample shares is part of each product's name, too.
    if partial and not (is_constant and all(example.is_part(seen) for seen in partial[0].values)):
        return partial
    asked = {"name": name, "text": shortened(example.text)}
    if is_constant or any(map(example.is_part, constant)):
        raise InputError(
            _(
                '%(name)s: "%(text)s" was taken for template, since no sample has another text in its place. '
                "Learn on more pages, among them one that differs there."
            )
            % asked
        )
    values = {seen.text[:200].casefold(): (seen, each) for each in columns for seen in each.values[:_MOST_COMPARED]}
    near = [values[text] for text in get_close_matches(example.text[:200].casefold(), values, n=3, cutoff=0.4)]
    nearest = ", ".join(f'"{shortened(seen.text)}" ({column.key.name})' for seen, column in near)
    sentences = [
        _('%(name)s: no field has the value "%(text)s".') % asked,
        _("The nearest are %(values)s.") % {"values": nearest} if near else "",
        _("Copy a value from one of the pages.")
        if has_pages
        else _("The wrapper stores one value of each field: give the page that has yours."),
    ]
    raise InputError(" ".join(filter(None, sentences)))


def _home(found: Iterable[list[list[Column]]], wrapper: Wrapper) -> Path:
    """The record that can hold most of the examples. Of two, that of the rows."""
    rows = record_sets(wrapper).get(wrapper.rows, ())
    counts = Counter(
        path for groups in found for path in dict.fromkeys(each.path for group in groups for each in group)
    )
    return max(counts, key=lambda path: (counts[path], path == rows, -len(path)), default=rows)


def _evident(name: str, columns: list[Column], home: Path, has_pages: bool) -> Column:
    words = set(WORD.findall(name.casefold()))
    wants_struck = not words.isdisjoint(_OLD_WORDS)
    signs: list[Callable[[Column], bool]] = [
        lambda column: column.path == home,
        lambda column: "title" not in column.tags,
        lambda column: wants_struck == bool(_STRUCK_MARKS & column.tags),
        lambda column: not column.key.many,
        lambda column: not column.key.of_item,
        lambda column: column.key.type in words,
        lambda column: "h1" in column.tags,
    ]
    for sign in signs:
        columns = list(filter(sign, columns)) or columns
    namesakes = [column for column in columns if words <= set(WORD.findall(column.key.name))]
    numbered = [column for column in namesakes if column.key.name.rstrip("_0123456789") == name]
    for group in filter(None, (columns, namesakes, numbered, [each for each in columns if each.key.name == name])):
        if len(group) == 1:
            return group[0]
        # One that has all the values of the others stands for them.
        fullest = max(group, key=lambda column: len(column.values))
        values = fullest.by_record().items()
        if has_pages and all(each.path == fullest.path and each.by_record().items() <= values for each in group):
            return fullest
    raise InputError(
        _(
            "%(name)s: several fields have this value: %(fields)s. "
            "Add a second example for %(name)s that only one of them has, or rename that field."
        )
        % {"name": name, "fields": "; ".join(_told_apart(column, columns) for column in columns[:6])}
    )


def _told_apart(column: Column, rivals: Sequence[Column]) -> str:
    holders = Counter(text for rival in rivals for text in {plain(seen.text) for seen in rival.values})
    rarest = min((seen.text for seen in column.values), key=lambda text: holders[plain(text)])
    own = rarest if holders[plain(rarest)] < len(rivals) else ""
    name = column.key.name
    return _('%(name)s, which also has "%(text)s"') % {"name": name, "text": shortened(own)} if own else name


def _merged(name: str, columns: list[Column], may_merge: bool) -> Column:
    """Fields of which no record has two become one, as where a sale price has an element of its own."""
    first, *others = columns = list(dict.fromkeys(columns))
    if not others:
        return first
    records = [record for column in columns for record in column.by_record()]
    kinds = {(column.path, column.key.many, column.key.of_item) for column in columns}
    if not (may_merge and len(kinds) == 1 and len(set(records)) == len(records)):
        raise InputError(
            _('The examples for "%(name)s" are values of different fields: %(fields)s. Give each its own name.')
            % {"name": name, "fields": ", ".join(column.key.name for column in columns)}
        )
    for other in others:
        first.add(other.values)
        for part in other.parts:
            part.name = first.key.name
    return first


def _rows(wrapper: Wrapper, picked: list[Column]) -> str:
    """The list that holds most examples. A plain list that holds them all becomes a set of records."""
    if paths := Counter(column.path for column in picked if column.path):
        return max(paths, key=lambda path: (paths[path], -len(path)))[-1]
    if len(picked) == 1 and picked[0].key.many:
        own, name = picked[0].parts, free_name("record_list", wrapper.named_parts())
        lists = [part for part in wrapper.root.walk() if part.kind is Kind.SET and not part.name]
        for field in own:
            next(each for each in reversed(lists) if field in each.fields()).name = name
        return name
    return PAGE


def _type(name: str, column: Column, examples: list[Example]) -> FieldType:
    """An example that gives only a text's figure asks for a column of figures."""
    if column.key.type is not FieldType.TEXT or not all(example.is_figure for example in examples):
        return column.key.type
    if any(plain(example.text) in column.plain_texts for example in examples):
        return FieldType.TEXT
    return type_of_figure(name, [seen.text for seen in column.values])
