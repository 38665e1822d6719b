"""The colours of labels in pictures."""

import re
import zlib
from collections.abc import Mapping

Colours = Mapping[str, str]
"""Each label's colour, as #rrggbb."""

# Okabe and Ito's palette and three of Paul Tol's, which colour-blind readers can tell apart.
PALETTE = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933", "#882255")
_UNLABELLED = "#6b7280"


def colour_of(label: str | None, colours: Colours | None = None) -> str:
    if label is None:
        return _UNLABELLED
    given = (colours or {}).get(label, "")
    if re.fullmatch("#[0-9a-fA-F]{6}", given):
        return given
    return PALETTE[zlib.crc32(label.encode(errors="replace")) % len(PALETTE)]
