"""Telling a lost race from a fault. Readers and slow work take no locks, so a row may be erased under them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.db.models import Model

from pageseg.errors import InputError

_FOREIGN_KEY_VIOLATION = "23503"


def is_overtaken(error: BaseException) -> bool:
    """A row that was there a moment ago is gone. Starting again gives a true answer."""
    if isinstance(error, IntegrityError):
        cause = error.__cause__
        is_on_sqlite = getattr(cause, "sqlite_errorname", "") == "SQLITE_CONSTRAINT_FOREIGNKEY"
        return is_on_sqlite or getattr(cause, "pgcode", "") == _FOREIGN_KEY_VIOLATION
    return isinstance(error, ObjectDoesNotExist)


@contextmanager
def unless_erased(row: Model) -> Iterator[None]:
    """Ends the block quietly where it fails because the row, or what hung on it, has gone."""
    try:
        yield
    except (IntegrityError, ObjectDoesNotExist, FileNotFoundError, InputError):
        if type(row)._base_manager.filter(pk=row.pk).exists():
            raise
