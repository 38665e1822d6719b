"""What the pages call each measure and outcome."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

MEASURE_NAMES = {
    "overall": _("Overall"),
    "pixels": _("Pixels"),
    "nodes": _("Nodes"),
    "chars": _("Characters"),
    "edges-fine": _("Fine edges"),
    "edges-coarse": _("Coarse edges"),
}

OUTCOME_NAMES = {
    "correct": _("Correct"),
    "over_segmented": _("Over-segmented"),
    "under_segmented": _("Under-segmented"),
    "missed": _("Missed"),
    "false_alarms": _("False alarms"),
}


def named(by_measure: Mapping[str, Any]) -> list[tuple[Any, Any]]:
    """Each measure's name and value, in the usual order."""
    return [(name, by_measure[measure]) for measure, name in MEASURE_NAMES.items() if measure in by_measure]
