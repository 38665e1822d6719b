"""What an element's tag, role and names say of its purpose."""

import re
from enum import IntEnum
from functools import lru_cache

from pageseg.dom.elements import HEADINGS, name_words


class Cue(IntEnum):
    NONE = 0
    MAIN = 1
    """The author calls it the content."""
    CAPTION = 2
    ASIDE = 3
    """A side column, or a fact box where it stands among the paragraphs."""
    FURNITURE = 4
    """Navigation, sharing, advertising, bylines and the like."""
    COMMENTS = 5


_BY_TAG = {
    "main": Cue.MAIN,
    "article": Cue.MAIN,
    "figcaption": Cue.CAPTION,
    "aside": Cue.ASIDE,
    "nav": Cue.FURNITURE,
    "footer": Cue.FURNITURE,
    "menu": Cue.FURNITURE,
    "dialog": Cue.FURNITURE,
    "search": Cue.FURNITURE,
    "fieldset": Cue.FURNITURE,
}
_BY_ROLE = {
    "main": Cue.MAIN,
    "article": Cue.MAIN,
    "articlebody": Cue.MAIN,
    "note": Cue.NONE,
    "doc-footnote": Cue.NONE,
    "comment": Cue.COMMENTS,
    **dict.fromkeys(
        ["navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "toolbar"],
        Cue.FURNITURE,
    ),
}


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.VERBOSE)


_BY_NAME = (
    (Cue.COMMENTS, _words(r"\w*comment(?!ar(?:y|ies)|ed|ator)\w*|disqus|respond|replies|kommentar\w*|comentarios?")),
    (
        Cue.FURNITURE,
        _words(r"""
            \w*nav|nav(?:bar|box|header|footer|links?)|navigation|\w*menu|menubar|\w*breadcrumbs?|crumbs?|masthead
            |\w*footer|copyright|pagination|pager|skip|toolbar|toolbox|tools|(?:left|right)\ ?rail|rail
            |share\w*|sharing|social\w*|addthis|follow|subscribe|subscription|newsletters?|signup|login|donate
            |related\w*|recommend\w*|popular|trending|recirc\w*|outbrain|taboola|teasers?|(?:read|see)\ ?more
            |more\ (?:stories|from|on|news|links)|most\ (?:read|viewed)|up\ next|next\ up
            |ads?|advert\w*|adsense|sponsor\w*|promo\w*|banner|cta
            |cookies?|consent|gdpr|modal|popup|tooltip|sr\ only|screen\ reader|visually\ ?hidden|noprint
            |by\ ?line|dateline|timestamp|date|pubdate|posted|meta|metadata|postmeta|authors?|bio|credits?
            |tags|taglist|tag\ (?:list|cloud)|categories|disclaimer
        """),
    ),
    (Cue.CAPTION, _words(r"\w*caption\w*|cutline")),
    (Cue.ASIDE, _words(r"\w*sidebar\w*|side\ bar|aside|widgets?|pull\ ?quote")),
    (Cue.MAIN, _words(r"(?:article|entry|post|story|blog)\ ?(?:body|content|text)|main\ ?content")),
)
# Such classes describe the page or its layout: "has-sidebar", "tag-social-media", "comments-open".
_DESCRIPTIVE = re.compile(
    r"(?:^|[-_])(?:has|with|no|is|not|without)[-_]|^(?:tag|category|author|section|topic)-(?!bio|box|info|list|name)"
    r"|[-_](?:open|closed|enabled|disabled)$|[:\[]"
)
_DIGITS = re.compile(r"\d+")
_ANCHORED = HEADINGS | {"section", "dl", "dt", "p", "span", "table"}


@lru_cache(maxsize=1 << 14)
def describe(tag: str, identifier: str, classes: str, role: str) -> tuple[str, Cue]:
    """The name by which the element is known across a site's pages, and its cue."""
    names = classes.split()
    # In documents an id is made from the heading, and so tells of the subject, not of the element.
    if identifier and not (names[:1] == ["section"] or (tag in _ANCHORED and identifier != "comments")):
        names.append(identifier)
    name = _DIGITS.sub("", names[0]) if names else ""
    if (role := role.lower()) in _BY_ROLE:
        return name, _BY_ROLE[role]
    words = " | ".join(" ".join(name_words(each)) for each in names if not _DESCRIPTIVE.search(each))
    named = next((cue for cue, pattern in _BY_NAME if pattern.search(words)), Cue.NONE) if words else Cue.NONE
    return name, Cue.MAIN if tag == "main" else max(named, _BY_TAG.get(tag, Cue.NONE))
