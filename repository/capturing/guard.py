"""Which addresses the server may reach on a user's behalf."""

from django.conf import settings

from pageseg.fetch import Guard


def server_guard() -> Guard:
    return Guard(allow_private=settings.MOB_ALLOW_PRIVATE_ADDRESSES)
