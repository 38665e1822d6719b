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
from pageseg.mining.main_text.metadata.own_lines import Line, OwnLines, only
from pageseg.mining.main_text.metadata.statements import Statements, clean
from pageseg.mining.values.days import days_in

_TAGS = (
    "citation_author", "author", "article:author", "og:article:author", "parsely-author", "sailthru.author",
    "dc.creator", "dcterms.creator", "byl",
)  # fmt: skip
_MARKED = '[rel~=author], [class*=uthor], .username, a[href*="/author"]'
_AUTHOR_NAMES = re.compile(r"author(?!i[tz])|by-?line|autor|auteur|writer|contributor|creator")
_OTHER_PART = re.compile(r"(?:review|edit|check|photo|illustrat|translat)\w* by|reviewer", re.IGNORECASE)
_TOPIC = re.compile(r"categor|tag|topic|crumb|kicker|title|location")
_MOST_MARKED = 40
_NEAREST = 8


def find_author(
    tree: LexborHTMLParser, statements: Statements, lines: OwnLines, locale: str, site: str | None, *, is_dated: bool
) -> str | None:
    """A byline goes before a stated name that the reader is not shown, which is often the account that uploaded it."""
    stated = [names for values in _stated(statements) if (names := _names(values))]
    stated = stated or list(filter(None, [_names([next(statements.microdata("author"), "")])]))
    people = [names for names in stated if names[0].lower() != (site or "").lower()]
    is_story = is_dated or bool(statements.works)

    def candidates() -> Iterator[str | None]:
        for names in people:
            yield _as_shown(names, lines)
        if people and statements.is_thread:
            yield ", ".join(people[0])
        yield from _labelled(lines, locale, is_story=is_story)
        if is_story:
            yield from _marked(tree, lines, locale)
            yield from _with_role(lines)
        elif lines.has_story:
            yield _full_name(next(filter(None, _marked(tree, lines, locale)), ""))
        if people and (is_story or statements.is_article):
            yield ", ".join(people[0])
        yield only(_after_label(line, lines, locale) for line in lines.far(LABEL))
        if is_story:
            yield only(_in_author_box(lines, locale))
            yield from (", ".join(names) for names in stated)
            yield from _beside_date(lines, locale)
        # Unlike a page's JSON-LD, which names whoever uploaded it, this tag is put there on purpose.
        if (tagged := _names(statements.tag_values("author"))) in people:
            yield ", ".join(tagged)

    return next(filter(None, candidates()), None)


def _as_shown(names: list[str], lines: OwnLines) -> str | None:
    """The stated names, if the byline has them, and joined as they are there."""
    for line in lines.within(_NEAREST):
        if (start := line.text.find(names[0])) >= 0:
            shown = shown_names(line.text[start:]) or ""
            return shown if len(names) > 1 and all(name in shown for name in names) else ", ".join(names)
    return None


def _stated(statements: Statements) -> Iterator[list[str]]:
    for work in statements.works:
        yield statements.values(work, "author")
    yield from map(statements.tag_values, _TAGS)
    if "Written by" in statements.tag("twitter:label1"):
        yield statements.tag_values("twitter:data1")
    for page in statements.pages:
        yield statements.values(page, "author")


def _names(values: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(stated_name, values))))


def _labelled(lines: OwnLines, locale: str, *, is_story: bool) -> Iterator[str | None]:
    for line in lines.near:
        if is_story or len(line.text) < 80:
            yield _after_label(line, lines, locale)


def _after_label(line: Line, lines: OwnLines, locale: str) -> str | None:
    if line.text.endswith((".", ":", "?", "!")) and sum(map(str.islower, line.text.split())) > 5:
        return None
    rest = after_label(line.text, locale)
    if rest == "" and (below := lines.line(line.chunk + 1)):
        rest = without_days(below.text, locale)
    # In `By focusing on the basics` it is no handle.
    return shown_names(rest, may_be_handle=sum(map(str.islower, rest.split()[:5])) < 3) if rest else None


def _marked(tree: LexborHTMLParser, lines: OwnLines, locale: str) -> Iterator[str | None]:
    """Names beside the headline whose element says that they are an author's."""
    if not lines.near:
        return
    texts = [clean(node.text()) for node in tree.css(_MARKED)[:_MOST_MARKED]]
    for line in lines.near:
        inside = [text for text in texts if text and text in line.text]
        if not (inside or _AUTHOR_NAMES.search(line.names)) or _OTHER_PART.search(line.text):
            continue
        if "categor" in line.names.partition(" ")[0]:
            continue
        if (above := lines.line(line.chunk - 1)) and len(above.text) < 30 and _OTHER_PART.search(above.text):
            continue
        for text in sorted(inside, key=lambda text: (line.text.index(text), len(text))):
            if (name := shown_names(without_days(text, locale), may_be_handle=True)) and not _is_job(name):
                whole = shown_names(without_days(line.text[line.text.index(text) :], locale)) or ""
                yield whole if whole.startswith((f"{name},", f"{name} and ", f"{name} & ")) else name
        if _AUTHOR_NAMES.search(line.names):
            yield None if _is_job(line.text) else shown_names(without_days(line.text, locale))


def _in_author_box(lines: OwnLines, locale: str) -> Iterator[str | None]:
    for line in lines.named("author"):
        if _AUTHOR_NAMES.search(line.names) and not _OTHER_PART.search(line.text):
            yield _after_label(line, lines, locale) or _full_name(line.text.removeprefix("About "))


def _with_role(lines: OwnLines) -> Iterator[str | None]:
    """A bare name above a job title."""
    for line in lines.within(3):
        if (below := lines.line(line.chunk + 1)) and len(below.text) < 60 and is_role(below.text):
            yield _full_name(line.text) if not _TOPIC.search(line.names) else None


def _beside_date(lines: OwnLines, locale: str) -> Iterator[str | None]:
    """A bare name, which only its place marks: next to the date."""
    nearest = lines.near[:_NEAREST]
    dated = {line.chunk for line in nearest if len(line.text) < 70 and any(days_in(line.text, locale))}
    for line in nearest:
        if not dated.isdisjoint((line.chunk - 1, line.chunk, line.chunk + 1)) and not _TOPIC.search(line.names):
            yield _full_name(without_days(line.text, locale))


def _is_job(text: str) -> bool:
    return is_role(text.partition(",")[0])


def _full_name(text: str) -> str | None:
    name = shown_names(text)
    return name if name and 2 <= len(name.split()) <= 3 and not is_role(name) and not name.isupper() else None
