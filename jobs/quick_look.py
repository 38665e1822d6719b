"""Asking again and again whether there is any work. The ORM takes ten times longer to write a query than it runs."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

NOW = datetime(1111, 11, 11, tzinfo=UTC)
"""In a query for `quick_look`, it stands for the time of each look."""


def quick_look(rows: QuerySet[Any]) -> Callable[[], bool]:
    """Gives a function that says whether the query has any row now. It may depend on the time only through `NOW`."""
    statement = cache(lambda: rows.order_by().values("pk")[:1].query.sql_with_params())

    def has_any() -> bool:
        sql, values = statement()
        stand_in, now = map(connection.ops.adapt_datetimefield_value, (NOW, timezone.now()))
        with connection.cursor() as cursor:
            cursor.execute(sql, [now if value == stand_in else value for value in values])
            return cursor.fetchone() is not None

    return has_any
