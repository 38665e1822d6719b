from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from pageseg.errors import InputError


@contextmanager
def errors_shown_on(form: BaseForm) -> Iterator[None]:
    """An `InputError` becomes an error of the form, and the view goes on to show the form again."""
    try:
        yield
    except InputError as error:
        form.add_error(None, str(error))
