"""What a person chooses for a watch."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from pageseg.errors import InputError
from pageseg.segmenters.learned import shipped_model
from pageseg.uses.block_hide import check_labels
from pageseg.uses.diff_focus import Focus
from watches.limits import LONGEST_INTERVAL_MINUTES, SHORTEST_INTERVAL_MINUTES
from watches.models import Watch

SETTINGS = ("interval_minutes", "threshold", "sends_mail", "focus")


def checked_settings(given: Mapping[str, Any]) -> dict[str, Any]:
    """As the watch stores them. `focus` is a `Focus` or its JSON."""
    if unknown := set(given) - set(SETTINGS):
        raise TypeError(f"A watch has no setting {min(unknown)}.")
    chosen = dict(given)
    minutes = chosen.get("interval_minutes", SHORTEST_INTERVAL_MINUTES)
    if not SHORTEST_INTERVAL_MINUTES <= minutes <= LONGEST_INTERVAL_MINUTES:
        message = _("That interval is too short or too long. Choose one from %(count)s minutes to a year.")
        raise InputError(message % {"count": SHORTEST_INTERVAL_MINUTES})
    if not 0 <= chosen.get("threshold", 0) <= 1:
        raise InputError(_("The threshold is an importance. Choose one from 0 to 1."))
    if "focus" in chosen:
        focus = chosen["focus"] if isinstance(chosen["focus"], Focus) else _read(chosen["focus"])
        if labels := [mark.label or "" for mark in (*focus.watched, *focus.ignored) if not mark.parts]:
            check_labels(labels, shipped_model().labels)
        chosen["focus"] = focus.to_json() if focus else {}
    return chosen


def focus_of(watch: Watch) -> Focus:
    return _read(watch.focus)


def _read(stored: Any) -> Focus:
    return Focus() if stored == {} else Focus.from_json(stored)
