"""What the pages call each measure and outcome."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from pageseg.metrics.measure_names import measure_names

OUTCOME_NAMES = {
    "correct": _("Correct"),
    "over_segmented": _("Over-segmented"),
    "under_segmented": _("Under-segmented"),
    "missed": _("Missed"),
    "false_alarms": _("False alarms"),
}


def named(by_measure: Mapping[str, Any]) -> list[tuple[Any, Any]]:
    """Each measure's name and value, in the usual order."""
    return [(name, by_measure[measure]) for measure, name in measure_names().items() if measure in by_measure]
