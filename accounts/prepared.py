"""Queries whose SQL is written once and then reused, for the few that every upload runs.

The ORM takes several times longer to write a small query than the database takes to answer it. The decorated function
is called once, with stand-ins for its arguments, so it may only pass them to the ORM. Arguments are positional, and
never None. This module is here because `accounts` is the lowest app.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, JSONField, QuerySet, Value
from django.db.models.sql import UpdateQuery

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

Update = tuple[QuerySet[Any, Any], dict[str, Any]]
"""The rows, and what `QuerySet.update` would be given."""


class _StandIn(Expression):
    def __init__(self, place: int, example: Any) -> None:
        super().__init__(JSONField() if isinstance(example, dict | list) else Value(example).output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any], query: Any) -> None:
        self.queryset = queryset
        self.compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()

    def bound(self, arguments: Sequence[Any], connection: Any) -> list[Any]:
        return [
            each.output_field.get_db_prep_value(arguments[each.place], connection)
            if isinstance(each, _StandIn)
            else each
            for each in self.parameters
        ]


def prepared_select(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes a function that gives a queryset into one that gives its rows."""
    statements: dict[tuple[type, ...], _Statement] = {}

    @wraps(build)
    def select(*arguments: Any) -> list[Row]:
        types = tuple(map(type, arguments))
        if types not in statements:
            queryset = _with_stand_ins(build, arguments)
            statements[types] = _Statement(queryset, queryset.query)
        statement = statements[types]
        # Copies, because threads share the statement.
        queryset, compiler = statement.queryset.all(), copy(statement.compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        written = statement.sql, statement.bound(arguments, compiler.connection)
        compiler.as_sql = lambda: written
        queryset.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(queryset)

    return select  # type: ignore[return-value]


def prepared_update(build: Callable[Arguments, Update]) -> Callable[Arguments, int]:
    """Makes a function that describes an update into one that does it, and gives the number of rows."""
    statements: dict[tuple[type, ...], _Statement] = {}

    @wraps(build)
    def update(*arguments: Any) -> int:
        types = tuple(map(type, arguments))
        if types not in statements:
            rows, values = _with_stand_ins(build, arguments)
            query = rows.query.chain(UpdateQuery)
            query.add_update_values(values)
            statements[types] = _Statement(rows, query)
        statement, connection = statements[types], connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(statement.sql, statement.bound(arguments, connection))
            return cursor.rowcount

    return update  # type: ignore[return-value]


def _with_stand_ins(build: Callable[..., Any], examples: Sequence[Any]) -> Any:
    return build(*(_StandIn(place, example) for place, example in enumerate(examples)))
