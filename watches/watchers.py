"""A person as one who watches: their language, the address at which they reach the site, and their feed's secret."""

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import get_language

from accounts.models import User
from watches.models import Watcher, new_feed_secret

_DEFAULT_ORIGIN = "http://127.0.0.1:8000"


def watcher_of(user: User) -> Watcher:
    return Watcher.objects.get_or_create(user=user, defaults={"language": _language()})[0]


def note_visit(user: User, origin: str = "") -> None:
    """Their mail follows the language and the `origin` of their request. It locks their row."""
    reached_at = {"origin": origin.rstrip("/")[:300]} if origin else {}
    Watcher.objects.filter(pk=watcher_of(user).pk).update(language=_language(), **reached_at)


def link(watcher: Watcher, path: str) -> str:
    return (settings.MOB_URL or watcher.origin or _DEFAULT_ORIGIN) + path


def feed_path(user: User) -> str:
    """Whoever has it reads the person's feed."""
    return reverse("watch-feed", args=[watcher_of(user).feed_secret])


@transaction.atomic
def replace_feed_secret(user: User) -> None:
    Watcher.objects.filter(pk=watcher_of(user).pk).update(feed_secret=new_feed_secret())


def _language() -> str:
    return get_language() or settings.LANGUAGE_CODE
