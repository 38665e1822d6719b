"""The day on which a page was published."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from pageseg.mining.main_text.metadata.own_lines import Line, OwnLines, only
from pageseg.mining.main_text.metadata.statements import Statements, clean
from pageseg.mining.values.days import days_in, iso_day, stated_day

_TAGS = (
    "article:published_time", "og:article:published_time", "og:published_time", "article:published", "datepublished",
    "citation_publication_date", "citation_date", "citation_online_date", "parsely-pub-date", "sailthru.date",
    "dcterms.issued", "dc.date.issued", "dcterms.created", "dc.date.created", "pubdate", "publishdate", "publish-date",
    "publish_date", "publisheddate", "published", "published_time", "publication_date", "og:pubdate", "og:publish_date",
    "cxenseparse:publishtime", "cxenseparse:recs:publishtime",
)  # fmt: skip
_VAGUE_TAGS = ("date", "dc.date", "dcterms.date")
_PUBLISHED_WORDS = (
    "publi[sécée]|posted|pubblic|veröffentlicht|erschienen|gepubliceerd|geplaatst|opublikowan|опублик|опублік|udgivet"
    "|julkaistu|发布|發布|发表|公開|投稿|掲載|입력|등록"
)
_PUBLISHED = re.compile(_PUBLISHED_WORDS, re.IGNORECASE)
_PUBLISHED_LINE = re.compile(
    rf"(?:originally |first |date |this \w+ was (?:originally |first )?)?(?:{_PUBLISHED_WORDS})", re.IGNORECASE
)
_CHANGED = re.compile(
    r"updat|modifi|revis|reviewed|aktuali|geändert|actuali[sz]|atualiz|mise? à jour|aggiorn|bijgewerkt|uppdater"
    r"|op+dater|päivitet|обновл|оновл|更新|수정",
    re.IGNORECASE,
)
_OTHER_EVENT = re.compile(
    r"joined|since|registered|born|expire|deadline|until|\b(?:ends?|starts?|due|when|from|effective|today)\b|release"
    r"|deliver|event|©|copyright|accessed|retrieved|last (?:post|reply|seen|activ|edit)",
    re.IGNORECASE,
)
_OTHER_EVENT_NAMES = re.compile(r"join|regist|event|deadline|today|current-?(?:date|time)|clock|user-?(?:extra|stat)")
_THREAD = re.compile(r"thread starter|started by", re.IGNORECASE)
_BYLINE_WORDS = frozenset({
    "by", "on", "in", "at", "and", "min", "mins", "minute", "minutes", "read", "comments", "am", "pm", "a.m.", "p.m.",
    "updated", "published", "posted", "last", "von", "um", "par", "le", "à", "por", "el", "a", "las", "de", "di", "il",
    "alle", "door", "op", "om",
})  # fmt: skip
_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)([/-])(\d\d?)\2(\d\d?)(?=[/_.-]|$)")
_MOST_TIMES = 30
_BYLINE_REACH = 5
_LONGEST_BARE_LINE = 110


class Shown(NamedTuple):
    day: str
    is_change: bool


def find_date(tree: LexborHTMLParser, statements: Statements, lines: OwnLines, url: str, locale: str) -> str | None:
    stated = next(filter(None, (stated_day(value, locale) for value in _stated(statements))), None)
    if stated is None:
        return next(filter(None, _unstated(tree, statements, lines, url, locale)), None)
    if statements.is_thread:
        return stated
    # The byline corrects a stated day that is in another time zone, or is that of a move to another system.
    shown = [each for line in lines.within(_BYLINE_REACH) for each in _days_of(line, lines, locale)]
    days = [day for day, is_change in shown if not is_change]
    if not days or stated in days:
        return stated
    is_update = days[0] > stated and days[0] in (stated_day(value, locale) for value in _changes(statements))
    return stated if is_update else days[0]


def _changes(statements: Statements) -> Iterator[str]:
    yield from statements.tag("article:modified_time", "og:updated_time")
    for thing in statements.works + statements.pages:
        yield from statements.values(thing, "dateModified")


def _stated(statements: Statements) -> Iterator[str]:
    for work in statements.works:
        yield from statements.values(work, "datePublished")
    yield from statements.tag(*_TAGS)
    yield from statements.microdata("datePublished")
    for page in statements.pages:
        yield from statements.values(page, "datePublished")
    for work in statements.works:
        yield from statements.values(work, "dateCreated")
    yield from statements.microdata("dateCreated")


def _unstated(
    tree: LexborHTMLParser, statements: Statements, lines: OwnLines, url: str, locale: str
) -> Iterator[str | None]:
    changes = []
    for day, is_change in _shown(tree, lines, locale) if statements.is_article or not _is_list(lines, locale) else ():
        if is_change:
            changes.append(day)
        else:
            yield day
    if match := _IN_ADDRESS.search(url[:2000].partition("?")[0]):
        yield iso_day(int(match[1]), int(match[3]), int(match[4]))
    yield _only_day(lines.far(_PUBLISHED_LINE), lines, locale)
    if statements.is_article:
        yield _only_day(lines.named("date"), lines, locale)
    yield from (stated_day(value, locale) for value in statements.tag(*_VAGUE_TAGS))
    # The only day that such a page shows is the one on which this version came out.
    yield from changes


def _is_list(lines: OwnLines, locale: str) -> bool:
    """Without a story, dates in like elements are those of a list's items."""
    if lines.has_story:
        return False
    dated = [line.names for line in lines.near if any(days_in(line.text, locale))]
    return len(dated) > len(set(dated))


def _only_day(far: Iterator[Line], lines: OwnLines, locale: str) -> str | None:
    def days() -> Iterator[str]:
        for line in far:
            # A label may have a line of its own.
            holder = line if any(map(str.isdigit, line.text)) else lines.line(line.chunk + 1) or line
            yield from (day for day, is_change in _days_of(holder, lines, locale) if not is_change)

    return only(days())


def _shown(tree: LexborHTMLParser, lines: OwnLines, locale: str) -> Iterator[Shown]:
    """The days beside the headline, the nearest first."""
    times = None
    for line in lines.near:
        days = list(_days_of(line, lines, locale))
        yield from days
        if days or len(line.text) > _LONGEST_BARE_LINE or _OTHER_EVENT_NAMES.search(line.names):
            continue
        if times is None:
            times = [(clean(node.text()), node) for node in tree.css("time[datetime]")[:_MOST_TIMES]]
        # Such as `2 days ago` and `8 March`.
        for text, node in times:
            start = line.text.find(text) if text else -1
            if start >= 0 and (day := stated_day(clean(node.attrs.get("datetime")), locale)):
                label = _label(line, line.text[:start], lines)
                if not _is_other_event(label, lines) and not _is_sentence(label, line.text[start + len(text) :]):
                    yield Shown(day, _is_change(label, line))
                break


def _days_of(line: Line, lines: OwnLines, locale: str) -> Iterator[Shown]:
    end = 0
    for day in days_in(line.text, locale):
        before, after, end = line.text[end : day.start], line.text[day.end :], day.end
        label = _label(line, before, lines)
        if _is_sentence(before, after) and not _opens_with_label(line.text):
            continue
        is_labelled = _PUBLISHED.search(label) or _CHANGED.search(label)
        if is_labelled or not (_is_other_event(label, lines) or _OTHER_EVENT_NAMES.search(line.names)):
            yield Shown(day.iso, _is_change(label, line))


def _opens_with_label(text: str) -> bool:
    return bool(_PUBLISHED_LINE.match(text) or _CHANGED.match(text.removeprefix("Last ")) or _THREAD.search(text))


def _is_other_event(label: str, lines: OwnLines) -> bool:
    if not (match := _OTHER_EVENT.search(label)):
        return False
    return match[0].lower() != "start" or not any(_THREAD.search(line.text) for line in lines.near)


def _label(line: Line, before: str, lines: OwnLines) -> str:
    """The words before a date, which may have a line of their own."""
    if not before and (above := lines.line(line.chunk - 1)) and len(above.text) < 25:
        return "" if any(map(str.isdigit, above.text)) else above.text
    return before[-30:]


def _is_change(label: str, line: Line) -> bool:
    changed, published = _CHANGED.search(label), _PUBLISHED.search(label)
    if changed or published:
        return changed is not None and (published is None or published.start() < changed.start())
    return bool(_CHANGED.search(line.names)) and "publish" not in line.names


def _is_sentence(before: str, after: str) -> bool:
    """A sentence tells of what happened on a day. A byline has names, numbers and a few small words."""
    words = f"{before} {after}".split()
    if "。" in after:
        return True
    small = sum(word.islower() and word not in _BYLINE_WORDS for word in words)
    return small > 4 or (small > 1 and after.endswith((".", "!")))
