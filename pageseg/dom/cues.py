"""What an element's tag, role and names say of its purpose: to main text, and to the segmenters."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import product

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


_BY_WORD = re.compile(
    r"""
    (?P<COMMENTS>\w*comment(?!ar(?:y|ies)|ed|ator)\w*|disqus|respond|replies|kommentar\w*|comentarios?)
    |(?P<FURNITURE>
        \w*nav|nav(?:bar|box|header|footer|links?)|navigation|\w*menu|menubar|\w*breadcrumbs?|crumbs?|masthead
        |\w*footer|copyright|pagination|pager|skip|toolbar|toolbox|tools|(?:left|right)?rail
        |share\w*|sharing|social\w*|addthis|follow|subscribe|subscription|newsletters?|signup|login|donate
        |related\w*|recommend\w*|popular|trending|recirc\w*|outbrain|taboola|teasers?|(?:read|see)more
        |ads?|advert\w*|adsense|sponsor\w*|promo\w*|banner|cta
        |cookies?|consent|gdpr|modal|popup|tooltip|visuallyhidden|noprint
        |byline|dateline|timestamp|date|pubdate|posted|meta|metadata|postmeta|authors?|bio|credits?
        |tags|taglist|categories|disclaimer
    )
    |(?P<CAPTION>\w*caption\w*|cutline)
    |(?P<ASIDE>\w*sidebar\w*|aside|widgets?|pullquote)
    |(?P<MAIN>(?:article|entry|post|story|blog)(?:body|content|text)|maincontent)
    """,
    re.VERBOSE,
)
_BY_PAIR = {
    pair: cue
    for cue, firsts, seconds in (
        (Cue.FURNITURE, "read see", "more"),
        (Cue.FURNITURE, "more", "stories from on news links"),
        (Cue.FURNITURE, "most", "read viewed"),
        (Cue.FURNITURE, "up", "next"),
        (Cue.FURNITURE, "next", "up"),
        (Cue.FURNITURE, "sr", "only"),
        (Cue.FURNITURE, "screen", "reader"),
        (Cue.FURNITURE, "visually", "hidden"),
        (Cue.FURNITURE, "by", "line"),
        (Cue.FURNITURE, "tag", "list cloud"),
        (Cue.ASIDE, "side", "bar"),
        (Cue.ASIDE, "pull", "quote"),
        (Cue.MAIN, "article entry post story blog", "body content text"),
        (Cue.MAIN, "main", "content"),
    )
    for pair in product(firsts.split(), seconds.split())
}
# Such classes describe the page or its layout: "has-sidebar", "tag-social-media", "comments-open".
_DESCRIPTIVE = re.compile(
    r"(?:^|[-_])(?:has|with|no|is|not|without)[-_]|^(?:tag|category|author|section|topic)-(?!bio|box|info|list|name)"
    r"|[-_](?:open|closed|enabled|disabled)$|[:\[]"
)
_DIGITS = re.compile(r"\d+")
_ANCHORED = HEADINGS | {"section", "dl", "dt", "p", "span", "table"}


@lru_cache(maxsize=4096)
def describe(tag: str, identifier: str, classes: str, role: str) -> tuple[str, Cue]:
    """The name by which the element is known across a site's pages, and its cue."""
    names = classes.split()
    # In documents an id is made from the heading, and so tells of the subject, not of the element.
    if identifier and not (names[:1] == ["section"] or (tag in _ANCHORED and identifier != "comments")):
        names.append(identifier)
    name = _DIGITS.sub("", names[0]) if names else ""
    if role and (role := role.lower()) in _BY_ROLE:
        return name, _BY_ROLE[role]
    cue = _BY_TAG.get(tag, Cue.NONE)
    return name, max(cue, *map(_cue_of_name, names)) if names and tag != "main" else cue


@lru_cache(maxsize=4096)
def _cue_of_name(name: str) -> Cue:
    cue, before = Cue.NONE, ""
    for word in name_words(name):
        if (found := _cue_of_word(word) or _BY_PAIR.get((before, word))) and found > cue:
            cue = found
        before = word
    return Cue.NONE if cue and _DESCRIPTIVE.search(name) else cue


@lru_cache(maxsize=1 << 15)
def _cue_of_word(word: str) -> Cue:
    match = _BY_WORD.fullmatch(word)
    return Cue[match.lastgroup or "NONE"] if match else Cue.NONE


# What follows is part of the format of stored models, which learned from these very words.
LONGEST_NAME = 200
_LABEL_BY_ROLE = {
    "banner": "header",
    "navigation": "nav",
    "main": "article",
    "article": "article",
    "complementary": "aside",
    "contentinfo": "footer",
    "search": "form",
}
_LABEL_BY_TAG = {
    "HEADER": "header",
    "NAV": "nav",
    "MAIN": "article",
    "ARTICLE": "article",
    "ASIDE": "aside",
    "FOOTER": "footer",
}
_AD = re.compile(r"\b(?:ads?|adverts?|advertisements?|advertising|adsense|adsbygoogle|adslot|adunit|sponsored)\b")
_NOT_AD = re.compile(r"\b(?:no|has|with|without|free)\b")
_AD_SERVER = re.compile(r"https?://(?:ads?\.|[^/]*(?:doubleclick|googlesyndication|adserver))")
_LABEL_BY_NAME = {
    "comments": re.compile(r"comments|comments? (?:list|area|section)|disqus thread"),
    "header": re.compile(r"(?:(?:site|page|global) )?header|masthead"),
    "footer": re.compile(r"(?:(?:site|page|global) )?footer"),
    "nav": re.compile(r"(?:(?:site|main|top|primary|global) ?)?(?:nav|navbar|navigation|menu)|breadcrumbs?"),
    "aside": re.compile(r"(?:(?:left|right) )?side ?bar"),
}
# Matched against each word of an element's tag, id, classes and role.
VOCABULARY = {
    "header": r"header|masthead|\b(?:head|hd|hdr|top|topbar|banner|branding)\b",
    "footer": r"foot|\b(?:ft|ftr|bottom|copyright|legal|colophon|credits?|contentinfo)\b",
    "nav": r"nav|menu|\btabs?\b|breadcrumb|toolbar",
    "content": r"content|main|\b(?:body|bd|primary|center|middle)\b",
    "sidebar": r"side(?:bar|col|\b)|\b(?:rail|secondary|complementary)\b",
    "ad": r"\b(?:ads?|adv|adsense|adsbygoogle|dfp|gpt|mpu|leaderboard|skyscraper)\b|advert|sponsor|doubleclick",
    "logo": r"logo|brand",
    "search": r"search|login|signup|subscribe|newsletter",
    "wrapper": r"wrap|container|\b(?:page|outer|site|layout)\b",
    "inner": r"inner|\b(?:inside|pad|padding)\b",
    "module": r"widget|module|box|block|panel|portlet|section|promo|\b(?:mod|pod|card)\b",
    "post": r"post|entry|article|story|teaser|\b(?:item|news)\b",
    "list": r"list|links|categor|archive|related|\btags?\b",
    "media": r"video|player|slide|carousel|gallery|photo|image|feature|hero|rotat|\bimg\b",
    "comments": r"comment|disqus|\brepl(?:y|ies)\b",
    "social": r"social|share|follow|twitter|facebook",
    "column": r"column|\b(?:col|cols|left|right|grid|span|row)\b",
    "title": r"title|heading|headline",
}
_PATTERNS = {meaning: re.compile(pattern) for meaning, pattern in VOCABULARY.items()}


def declared_label(tag: str, attributes: Mapping[str, str]) -> str | None:
    """The default label that the page's author gives a layout's element, by its role, tag, id or class."""
    if not attributes or tag == "BODY":
        return _LABEL_BY_TAG.get(tag)
    named = _named_label(f"{attributes.get('id', '')} {attributes.get('class', '')}"[:LONGEST_NAME])
    if named == "ad" or _AD_SERVER.match(attributes.get("src", "")):
        return "ad"
    return _LABEL_BY_ROLE.get(attributes.get("role", "")) or _LABEL_BY_TAG.get(tag) or named


@lru_cache(maxsize=4096)
def _named_label(names: str) -> str | None:
    phrases = [" ".join(name_words(name)) for name in names.split()]
    if any(_AD.search(phrase) and not _NOT_AD.search(phrase) for phrase in phrases):
        return "ad"
    return next((label for label, pattern in _LABEL_BY_NAME.items() if any(map(pattern.fullmatch, phrases))), None)


@lru_cache(maxsize=4096)
def meanings(name: str) -> tuple[bool, ...]:
    """For each entry of the vocabulary, whether a word of the name has that meaning."""
    found = set[str]().union(*map(_meanings_of_word, name_words(name)))
    return tuple(map(found.__contains__, VOCABULARY))


@lru_cache(maxsize=4096)
def _meanings_of_word(word: str) -> list[str]:
    return [meaning for meaning, pattern in _PATTERNS.items() if pattern.search(word)]
