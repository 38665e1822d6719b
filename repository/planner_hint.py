from typing import Any, TypeVar

from django.db.models import Case, Model, Q, QuerySet, When

M = TypeVar("M", bound=Model)


def filter_without_index(rows: QuerySet[M], condition: Q) -> QuerySet[M]:
    """Asks it as a whole, so that the database goes by another filter's index.

    In a subquery for each page, it would otherwise go through all of a person's or a campaign's rows each time.
    """
    marked: QuerySet[Any] = rows.alias(is_wanted=Case(When(condition, then=1), default=0))
    return marked.filter(is_wanted=1)
