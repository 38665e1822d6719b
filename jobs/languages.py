"""The language of the library's messages, in a request and in background work."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils import translation
from django.utils.translation import trans_real

# Django's active language stays in its thread. This one follows a capture into the browser's.
_spoken: ContextVar[str | None] = ContextVar("language", default=None)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        with translation.override(language):
            yield
    finally:
        _spoken.reset(token)


def translate(message: str) -> str:
    language = _spoken.get()
    return trans_real.translation(language).gettext(message) if language else translation.gettext(message)
