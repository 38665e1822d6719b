"""The colours of labels in pictures."""

import re
import zlib
from collections.abc import Mapping

Colours = Mapping[str, str]
"""Each label's colour, as #rrggbb."""

DEFAULT_COLOURS: Colours = {
    "header": "#0072b2",
    "nav": "#e69f00",
    "article": "#009e73",
    "section": "#56b4e9",
    "aside": "#cc79a7",
    "footer": "#5b4bc4",
    "ad": "#d55e00",
    "form": "#999933",
    "media": "#aa3377",
    "comments": "#117733",
    "item": "#661100",
    "other": "#8c7b6b",
}
"""The default labels', as a new site has them."""
# Paul Tol's schemes for colour-blind readers. No default label has one of these.
SPARE_COLOURS = ("#77aadd", "#ee8866", "#44bb99", "#bbcc33", "#ffaabb", "#99ddff", "#aaaa00", "#eedd88", "#663333")
UNLABELLED_COLOUR = "#6b7280"


def colour_of(label: str | None, colours: Colours | None = None) -> str:
    if label is None:
        return UNLABELLED_COLOUR
    given = (colours or {}).get(label, "")
    if re.fullmatch("#[0-9a-fA-F]{6}", given):
        return given
    return DEFAULT_COLOURS.get(label) or SPARE_COLOURS[zlib.crc32(label.encode(errors="replace")) % len(SPARE_COLOURS)]
