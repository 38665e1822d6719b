"""Any model's rows as lines of JSON, which mean the same in every database."""

import base64
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BinaryField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

_BATCH_ROWS = 500
_BATCH_BYTES = 4 * 1024 * 1024


def models_by_table(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def fields_by_column(model: type[Model]) -> dict[str, Field]:
    return {str(field.column): field for field in model._meta.concrete_model._meta.local_concrete_fields}  # type: ignore[union-attr]


def dump(model: type[Model]) -> Iterator[bytes]:
    # JSON stays text, which is quicker, and keeps its null apart from SQL's.
    columns = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields_by_column(model).values()
    ]
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    for row in model._base_manager.order_by().values_list(*columns).iterator(_BATCH_ROWS):
        yield f"{encode(row)}\n".encode()


def load(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> Iterator[int]:
    """Inserts the rows exactly as they were, with no signal or default, and gives the size of each batch."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = fields_by_column(model)
    readers = [_reader(fields[column]) for column in columns]
    quote = connection.ops.quote_name
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES "
    placeholders = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for batch in _batches(iter(lines)):
            rows = [
                [value if value is None else read(value) for read, value in zip(readers, json.loads(line), strict=True)]
                for line in batch
            ]
            if connection.vendor == "sqlite":
                cursor.executemany(insert + placeholders, rows)
            else:
                cursor.execute(insert + ", ".join([placeholders] * len(rows)), [value for row in rows for value in row])
            yield len(rows)


def _batches(lines: Iterator[bytes]) -> Iterator[list[bytes]]:
    while True:
        batch, size = [], 0
        for line in islice(lines, _BATCH_ROWS):
            batch.append(line)
            if (size := size + len(line)) > _BATCH_BYTES:
                break
        if not batch:
            return
        yield batch


def _as_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _reader(field: Field) -> Callable[[Any], Any]:
    if isinstance(field, JSONField):
        return str
    if isinstance(field, BinaryField):
        return base64.b64decode
    connection = connections[DEFAULT_DB_ALIAS]
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)
