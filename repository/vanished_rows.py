"""For long work that holds no lock, on a row that may be erased meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.db.models import Model

from pageseg.errors import InputError


@contextmanager
def unless_erased(row: Model) -> Iterator[None]:
    """Ends the block quietly where it fails because the row, or what hung on it, has gone."""
    try:
        yield
    except (IntegrityError, ObjectDoesNotExist, FileNotFoundError, InputError):
        if type(row)._base_manager.filter(pk=row.pk).exists():
            raise
