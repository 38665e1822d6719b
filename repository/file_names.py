"""Which rows name which files. A file stays in the store for as long as one of them does.

Each app declares its own fields in its `file_names.py`. Then `save`, `delete` and cascades need nothing more.
Django tells nobody of other writes, so for a declared field:

- in place of `rows.update(...)`, call `update_names(rows, ...)`;
- in the transaction of any other statement that blanks it, first call `unname(rows)`;
- use no `bulk_create`.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Model, QuerySet
from django.db.models.signals import pre_delete, pre_save
from django.utils.translation import gettext as _

from pageseg.errors import InputError
from repository.file_notices import hold, let_go
from repository.files import is_file_name
from repository.models import Capture, NamesFiles, PageAnswer

DECLARED: dict[type[Model], dict[str, list[str]]] = {}
"""By model and field, the keys that lead to the names within its JSON."""


def names_files(model: type[NamesFiles], *fields: str) -> None:
    """A field holds a name, or is JSON whose values are names. `arguments__model` is one key of a JSON field."""
    if model not in DECLARED:
        pre_save.connect(_before_save, model)
        pre_delete.connect(_before_delete, model)
    for field, *keys in (path.split("__") for path in fields):
        DECLARED.setdefault(model, {})[field] = keys


def all_names() -> Iterator[str]:
    """With repeats."""
    for model, fields in DECLARED.items():
        yield from _names_of_rows(model._base_manager.all(), list(fields))


@transaction.atomic(savepoint=False)
def update_names(rows: QuerySet[Any], **values: Any) -> int:
    """As `rows.update(**values)`, with plain values for the declared fields."""
    fields = [field for field in DECLARED[rows.model] if field in values]
    _keep({name for field in fields for name in names_in(values[field], DECLARED[rows.model][field])})
    let_go(_names_of_rows(rows, fields))
    return rows.update(**values)


def unname(rows: QuerySet[Any]) -> None:
    """These rows are about to stop naming their files."""
    let_go(_names_of_rows(rows, list(DECLARED[rows.model])))


def names_in(value: Any, keys: Iterable[str] = ()) -> Iterator[str]:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    if isinstance(value, str):
        if is_file_name(value):
            yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from names_in(inner)


def _before_save(instance: Model, update_fields: frozenset[str] | None, **_: Any) -> None:
    fields = [field for field in DECLARED[type(instance)] if update_fields is None or field in update_fields]
    old = set() if instance._state.adding else set(_names_of_rows(_stored(instance), fields))
    new = _names_of(instance, fields)
    _keep(new - old)
    let_go(old - new)


def _before_delete(instance: Model, origin: object, **_: Any) -> None:
    # A row that a query or a cascade deletes has just been read. One in the caller's hand may be out of date.
    if origin is instance:
        unname(_stored(instance))
    else:
        let_go(_names_of(instance, DECLARED[type(instance)]))


def _keep(names: set[str]) -> None:
    if not names:
        return
    hold(names)
    if not all(map(default_storage.exists, names)):
        raise InputError(_("A file that this needs has been deleted meanwhile, so it was not stored. Try again."))


def _stored(row: Model) -> QuerySet[Any]:
    return type(row)._base_manager.filter(pk=row.pk)


def _names_of(row: Model, fields: Iterable[str]) -> set[str]:
    return {name for field in fields for name in names_in(getattr(row, field), DECLARED[type(row)][field])}


def _names_of_rows(rows: QuerySet[Any], fields: list[str]) -> Iterator[str]:
    if not fields:
        return
    keys = [DECLARED[rows.model][field] for field in fields]
    for values in rows.order_by().values_list(*fields).iterator(500):
        for value, own_keys in zip(values, keys, strict=True):
            if value:
                yield from names_in(value, own_keys)


names_files(Capture, "screenshot", "layout", "html", "warc", "source")
names_files(PageAnswer, "file")
