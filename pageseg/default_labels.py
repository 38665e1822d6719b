"""MoB's default labels, and what other vocabularies call them."""

import re

# The types of the corpus of Kreuzer, Hage and Feelders (2015), and other common names.
_SYNONYMS = {
    "header": ("logo", "title", "masthead", "banner"),
    "nav": ("menu", "linklist", "navigation"),
    "article": ("content", "main", "maincontent"),
    "section": ("table",),
    "aside": ("sidebar",),
    "footer": (),
    "ad": ("ads", "advert", "advertisement"),
    "form": ("searchbar", "search"),
    "media": ("image", "video"),
    "comments": ("comment",),
    "other": (),
}
DEFAULT_LABELS = tuple(_SYNONYMS)
_MEANINGS = {name: label for label, names in _SYNONYMS.items() for name in (label, *names)}


def default_label(name: str | None) -> str | None:
    """The default label that a name means, such as "nav" for "LinkList". Any other name stays as it is."""
    return name and _MEANINGS.get(re.sub(r"[\s_-]", "", name.lower()), name)
