"""The states of a watch, the outcomes of its checks, and the kinds of its news."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class State(TextChoices):
    ACTIVE = "active", pgettext_lazy("watch", "Active")
    PAUSED = "paused", pgettext_lazy("watch", "Paused")
    # By MoB, for the watch's `stop_reason`.
    STOPPED = "stopped", pgettext_lazy("watch", "Stopped")


class Outcome(TextChoices):
    FIRST = "first", _("First version kept")
    KEPT = "kept", _("Changed, and kept")
    MINOR = "minor", _("Changed too little to keep")
    SAME = "same", _("No change")
    UNKEPT = "unkept", _("Could not be kept")
    RETRY = "retry", _("To be tried again")
    DOWN = "down", _("The site is down")
    GONE = "gone", _("The page is gone")
    FORBIDDEN = "forbidden", _("The page is forbidden")
    REFUSED = "refused", _("The address is refused")
    INCOMPLETE = "incomplete", _("The page loads only in part")
    FAILED = "failed", _("The page cannot be checked")


class News(TextChoices):
    """A page's trouble has the name of its outcome."""

    CHANGED = "changed", _("The page has changed")
    DOWN = "down", _("The site is down")
    BACK = "back", _("The site is back")
    GONE = "gone", _("The page is gone")
    FORBIDDEN = "forbidden", _("The page is forbidden")
    REFUSED = "refused", _("The address is refused")
    INCOMPLETE = "incomplete", _("The page loads only in part")
    FAILED = "failed", _("The page cannot be checked")
    RESTORED = "restored", _("The page can be checked again")
    STOPPED = "stopped", _("The watch has stopped")
    FULL = "full", _("The watch leaves out new pages")
