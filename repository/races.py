"""Telling a lost race from a fault. Readers and slow work take no locks, so a row may be erased under them."""

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError

_FOREIGN_KEY_VIOLATION = "23503"


def is_overtaken(error: BaseException) -> bool:
    """A row that was there a moment ago is gone. Starting again gives a true answer."""
    if isinstance(error, IntegrityError):
        cause = error.__cause__
        is_on_sqlite = getattr(cause, "sqlite_errorname", "") == "SQLITE_CONSTRAINT_FOREIGNKEY"
        return is_on_sqlite or getattr(cause, "pgcode", "") == _FOREIGN_KEY_VIOLATION
    return isinstance(error, ObjectDoesNotExist)
