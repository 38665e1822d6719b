"""How much the content under each label matters to a reader."""

from pageseg.default_labels import default_label

_WEIGHTS = {
    "article": 1.0,
    "section": 0.8,
    "item": 0.8,
    "media": 0.5,
    "comments": 0.4,
    "aside": 0.3,
    "nav": 0.3,
    "header": 0.25,
    "form": 0.2,
    "footer": 0.1,
    "ad": 0.02,
}
_UNKNOWN = 0.6


def label_weight(label: str | None) -> float:
    """From 0 to 1."""
    return _WEIGHTS.get(default_label(label) or "", _UNKNOWN)
