"""Who wrote a page."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from pageseg.mining.main_text.metadata.bylines import (
    LABEL,
    after_label,
    is_role,
    shown_names,
    stated_name,
    without_days,
)
from pageseg.mining.main_text.metadata.days import days_in
from pageseg.mining.main_text.metadata.own_lines import Line, OwnLines
from pageseg.mining.main_text.metadata.statements import Statements, clean

_TAGS = (
    "citation_author", "author", "article:author", "og:article:author", "parsely-author", "sailthru.author",
    "dc.creator", "dcterms.creator", "byl",
)  # fmt: skip
_MARKED = '[rel~=author], [class*=uthor], [class*=byline], .username, a[href*="/author"], img[class*=avatar]'
_AUTHOR_NAMES = re.compile(r"author(?!i[tz])|by-?line|autor|auteur|writer|contributor|creator")
_MOST_MARKED = 40
_NEAREST = 8


def find_author(
    tree: LexborHTMLParser, statements: Statements, lines: OwnLines, locale: str, site: str | None, *, is_dated: bool
) -> str | None:
    """A byline goes before a stated name that the reader is not shown, which is often the account that uploaded it."""
    stated = [names for values in _stated(statements) if (names := _names(values))]
    people = [names for names in stated if names[0].lower() != (site or "").lower()]
    near = " ".join([line.text for line in lines.near]).lower()
    for names in people:
        if names[0].lower() in near:
            return ", ".join(names)
    is_story = is_dated or bool(statements.works)
    if shown := next(filter(None, _labelled(lines, locale, is_story=is_story)), None):
        return shown
    if shown := next(filter(None, _marked(tree, lines, locale)), None):
        return shown
    if people and (is_story or "article" in statements.tag("og:type")):
        return ", ".join(people[0])
    if shown := next(filter(None, _below(lines, locale, is_story=is_story)), None):
        return shown
    if stated and is_story:
        return ", ".join(stated[0])
    return next(filter(None, _beside_date(lines, locale)), None)


def _stated(statements: Statements) -> Iterator[list[str]]:
    for work in statements.works:
        yield statements.values(work, "author")
    yield from map(statements.tag_values, _TAGS)
    if "Written by" in statements.tag("twitter:label1"):
        yield statements.tag_values("twitter:data1")
    yield [next(statements.microdata("author"), "")]
    for page in statements.pages:
        yield statements.values(page, "author")


def _names(values: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(stated_name, values))))


def _labelled(lines: OwnLines, locale: str, *, is_story: bool) -> Iterator[str | None]:
    for line in lines.near:
        if is_story or len(line.text) < 80:
            yield _after_label(line, lines, locale)


def _after_label(line: Line, lines: OwnLines, locale: str) -> str | None:
    rest = after_label(line.text, locale)
    if rest == "" and (below := lines.line(line.chunk + 1)):
        rest = without_days(below.text, locale)
    return shown_names(rest, may_be_handle=True) if rest else None


def _marked(tree: LexborHTMLParser, lines: OwnLines, locale: str) -> Iterator[str | None]:
    """Names beside the headline whose element says that they are an author's."""
    if not lines.near:
        return
    texts = [clean(node.attrs.get("alt") or node.text()) for node in tree.css(_MARKED)[:_MOST_MARKED]]
    for line in lines.near:
        above = lines.line(line.chunk - 1)
        if _OTHER_PART.search(line.text) or (above and len(above.text) < 30 and _OTHER_PART.search(above.text)):
            continue
        inside = [text for text in texts if text and text in line.text]
        for text in sorted(inside, key=lambda text: (line.text.index(text), len(text))):
            if name := shown_names(without_days(text, locale), may_be_handle=True):
                whole = shown_names(without_days(line.text[line.text.index(text) :], locale)) or ""
                yield whole if whole.startswith((f"{name},", f"{name} and ", f"{name} & ")) else name
        if _AUTHOR_NAMES.search(line.names):
            yield shown_names(without_days(line.text, locale))


def _below(lines: OwnLines, locale: str, *, is_story: bool) -> Iterator[str | None]:
    """A signature, or a box about the author."""
    for line in lines.far(LABEL):
        yield _after_label(line, lines, locale)
    for line in lines.named("author") if is_story else ():
        if _AUTHOR_NAMES.search(line.names):
            yield _after_label(line, lines, locale) or _full_name(line.text.removeprefix("About "))


def _beside_date(lines: OwnLines, locale: str) -> Iterator[str | None]:
    """A bare name, which only its place marks: next to the date."""
    nearest = lines.near[:_NEAREST]
    dated = {line.chunk for line in nearest if len(line.text) < 70 and any(days_in(line.text, locale))}
    for line in nearest:
        if not dated.isdisjoint((line.chunk - 1, line.chunk, line.chunk + 1)) and not _TOPIC.search(line.names):
            yield _full_name(without_days(line.text, locale))


def _full_name(text: str) -> str | None:
    name = shown_names(text)
    return name if name and 2 <= len(name.split()) <= 3 and not is_role(name) and not name.isupper() else None


_OTHER_PART = re.compile(r"(?:review|edit|check|photo|illustrat|translat)\w* by|reviewer", re.IGNORECASE)
_TOPIC = re.compile(r"categor|tag|topic|crumb|kicker|title|location")
