"""What readers call each measure."""

from pageseg.metrics.tree_levels import LEVEL_MEASURES
from pageseg.translation import gettext as _


def measure_names() -> dict[str, str]:
    return {
        "overall": _("Overall"),
        "pixels": _("Pixels"),
        "nodes": _("Nodes"),
        "chars": _("Characters"),
        "edges-fine": _("Fine edges"),
        "edges-coarse": _("Coarse edges"),
        **{measure: _("Level %(number)s") % {"number": number} for number, measure in enumerate(LEVEL_MEASURES, 1)},
    }
