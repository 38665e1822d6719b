"""How the log names imports."""

from django.utils.translation import gettext_lazy as _

from accounts.audit_vocabulary import CHANGES, DETAILS, Change, Detail
from repository.audit_names import collections
from segmentations.exchange.report import SPECIAL_COUNTS

_COUNTS = {
    "pages": Detail(_("Pages")),
    "captures": Detail(_("Captures")),
    "segmentations": Detail(_("Segmentations")),
    "known_segmentations": Detail(_("Already there")),
    **{name: Detail(title) for name, title in SPECIAL_COUNTS.items()},
    "errors": Detail(_("Bad records")),
    "notes": Detail(_("notes")),
    "filled_captures": Detail(_("Captures that lose imported parts")),
    "kept_captures": Detail(_("captures kept")),
    "kept_segmentations": Detail(_("segmentations kept")),
}

CHANGES.update(
    {
        "collection.import": Change(_("Imported a data set"), collections, _COUNTS),
        "import.undo": Change(_("Undid an import"), collections, _COUNTS),
    }
)
DETAILS["file"] = Detail(_("file"))
