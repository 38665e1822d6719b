"""The names in a byline."""

import re

from pageseg.mining.values.days import days_in

_WRITTEN = (
    r"(?:written|posted|published|authored|created|words|text|story|article|recipe|review|started|submitted|reporting"
    r"|geschrieben|verfasst|écrit|rédigé|publié|escrito|publicado|scritto|geschreven|skrevet|skrivet)"
)
_BY = r"(?:by|von|par|por|door|av|af|di|da)"
_AUTHOR = (
    r"(?:author(?:s|\(s\))?|autor(?:in|en|a|es|e)?|auteure?|autrice|writer|автор|författare|forfatter|szerző|yazar"
    r"|kirjoittaja|tekst|作者|著者|筆者|执笔|记者|記者|작성자)"
)
LABEL = re.compile(rf"{_WRITTEN} {_BY}|(?:about the |meet the )?{_AUTHOR}(?=\s?[:：]|$)", re.IGNORECASE)
"""Wherever in a page a line begins so, an author follows."""

_OPENING = re.compile(
    rf"(?i:{_WRITTEN} {_BY}|(?:about the |meet the )?{_AUTHOR}(?=\s?[:：]|$)|^by|^{_AUTHOR}(?= ))(?![a-z])\s?[:：]?\s?"
)
_BY_INSIDE = re.compile(r"(?:^|[|•·/,–—-] ?|\d )[Bb]y:? ")
_BY_BY_LANGUAGE = {
    "de": "von", "fr": "par", "es": "por", "pt": "por", "it": "di", "nl": "door", "sv": "av", "no": "av", "da": "af",
    "ca": "per", "ro": "de", "pl": "przez", "id": "oleh",
}  # fmt: skip
_END = re.compile(
    r"\s?[|•·●/»›—–©｜]|\s-\s|\s(?:on|in|at|for|from|am|le|el|il|em|op)(?:\s|$)"
    r"|(?<=\w{3})\.\s|\s\d|\s\((?!\w+\) \w)|\s@"
    r"|(?:\s|(?<=[a-z]))(?i:(?:last )?updated|published|posted|(?:medically )?reviewed|edited|fact.check"
    r"|share\b|follow\b)"
)
_BETWEEN_NAMES = re.compile(r"\s?[,;、]\s?(?:and\s|&\s)?|\s(?:and|&|und|et|y|e|en|och|og|и)\s")
_PARTICLES = frozenset(
    {"van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "la", "le", "bin", "al", "ter", "the"}
)
_ROLE = re.compile(
    r"\b(?:editor|writer|reporter|correspondent|contributor|director|manager|founder|ceo|cto|cmo|vp|president|expert"
    r"|specialist|engineer|analyst|head|lead|senior|chief|officer|consultant|marketer|strategist|professor|attorney"
    r"|representative|journalist|redakteur(?:in)?|journaliste|periodista|licensed|certified)\b",
    re.IGNORECASE,
)
_DEGREE = re.compile(r"Ph\.?D\.?|MSc|Esq\.?|[JS]r\.?|(?!CEO|C[TMFO]O|S?VP)(?:[A-Z]\.?){2,5}")
_NO_NAME = re.compile(
    r"https?:|www\.|[@{}<>=_]{2}|[{}<>/?!:]|\w@\w|^[^\w(]|^[\d\W]+$|^\w+\.\w+\.\w+"
    r"|^(?:(?:\w+ )?admin(?:istrat\w+|\d*)|authors?|unknown|anonymous"
    r"|guest|user|null|none|undefined|default|name|by|super user|webmaster)$",
    re.IGNORECASE,
)
_INTERFACE = re.compile(
    r"\b(?:home|blog|news|share|follow|subscribe|read|more|view|posts?|articles?|comments?|about|contact|sign|log|login"
    r"|table|contents|updated?|published|written|reviewed|by|min|minutes?|authors?|guides?|tips|back|all|our|your|us|how"
    r"|what|why|get|free|best|top|new|copy|link|print|email|facebook|twitter|linkedin|category|categories|tags?|bio"
    r"|profile|key|takeaways"
    r"|introduction|overview|summary|search|menu|resources|insights|date|time|price|brand|members?|video|visit|shop|store|numbers)\b",
    re.IGNORECASE,
)
_FULL_STOP = re.compile(r"(?<=\w{3})\.$")
_WEEKDAY = re.compile(r"\b(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\.?,? $")
_LONGEST_NAME = 60


def after_label(text: str, locale: str) -> str | None:
    """What follows `By` or its like. Empty where the label stands alone, and None where there is none."""
    text = without_days(text, locale)
    match = _OPENING.search(text, 0, 70)
    if match and len(text[: match.start()].split()) <= 6:
        return text[match.end() :]
    if match := _BY_INSIDE.search(text):
        return text[match.end() :]
    first, _, rest = text.strip("| ").partition(" ")
    return rest if first.lower().rstrip(":") == _BY_BY_LANGUAGE.get(locale.partition("-")[0]) else None


def without_days(text: str, locale: str) -> str:
    for day in reversed(list(days_in(text, locale))):
        before = _WEEKDAY.sub("", text[: day.start])
        text = f"{before.rstrip()} | {text[day.end :].lstrip()}".strip()
    return text


def shown_names(text: str, *, may_be_handle: bool = False) -> str | None:
    """The names with which a text begins, as written, without a job title. A handle is one word in any case."""
    text = _END.split(text.strip("|•·:, "), maxsplit=1)[0].strip(" ,;")
    end = 0
    for number, name in enumerate(_BETWEEN_NAMES.split(text)):
        # What follows a name in its line may be a button's text.
        if (button := _INTERFACE.search(name)) and name.count(" ", 0, button.start()) >= 3:
            name = name[: button.start()].rstrip()
        words = name.split()
        if number and _DEGREE.fullmatch(name):
            end = text.index(name, end) + len(name)
            continue
        if not 0 < len(words) <= 5 or not is_name(name) or _INTERFACE.search(name) or _ROLE.fullmatch(name):
            break
        is_proper = all(not (word[0].islower() or word[0].isdigit()) or word in _PARTICLES for word in words)
        if not (is_proper or (may_be_handle and name == text and len(words) == 1)):
            break
        start = text.index(name, end)
        if number and (_ROLE.search(name) or (len(words) == 1 and name.isascii() and "," in text[end:start])):
            break
        end = start + len(name)
    return _FULL_STOP.sub("", text[:end]) or None


def stated_name(value: str) -> str | None:
    """A value that is meant to be an author, unless it is an address or a placeholder."""
    value = value.removeprefix("By ").removeprefix("by ").removeprefix("Written by ")
    names = _BETWEEN_NAMES.split(value)
    if not all(map(is_name, filter(None, names))):
        return None
    return (
        shown_names(value) if _ROLE.search(value, len(names[0])) or " - " in value or " | " in value else value or None
    )


def is_name(text: str) -> bool:
    return 1 < len(text) <= _LONGEST_NAME and text.count(" ") < 8 and not _NO_NAME.search(text)


def is_role(text: str) -> bool:
    return bool(_ROLE.search(text))
