"""What readers call each measure."""

from pageseg.translation import gettext as _


def measure_names() -> dict[str, str]:
    return {
        "overall": _("Overall"),
        "pixels": _("Pixels"),
        "nodes": _("Nodes"),
        "chars": _("Characters"),
        "edges-fine": _("Fine edges"),
        "edges-coarse": _("Coarse edges"),
    }
