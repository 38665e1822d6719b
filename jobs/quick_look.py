"""Asking again and again whether there is any work. The ORM takes ten times longer to write a query than it runs."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet


def quick_look(rows: QuerySet[Any]) -> Callable[[], bool]:
    """Gives a function that says whether the query has any row now. The query must not depend on the time."""
    statement = cache(lambda: rows.order_by().values("pk")[:1].query.sql_with_params())

    def has_any() -> bool:
        with connection.cursor() as cursor:
            cursor.execute(*statement())
            return cursor.fetchone() is not None

    return has_any
