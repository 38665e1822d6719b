"""The day on which a page was published."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from pageseg.mining.main_text.metadata.days import days_in, iso_day, stated_day
from pageseg.mining.main_text.metadata.own_lines import Line, OwnLines
from pageseg.mining.main_text.metadata.statements import Statements, clean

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
    r"updat|modifi|edited|revis|reviewed|aktuali|geändert|actuali[sz]|atualiz|mise? à jour|aggiorn|bijgewerkt|uppdater"
    r"|op+dater|päivitet|обновл|оновл|更新|수정",
    re.IGNORECASE,
)
_OTHER_EVENT = re.compile(
    r"joined|since|registered|born|expire|deadline|until|\b(?:ends?|starts?|due|when|from|effective|today)\b|release"
    r"|deliver|event|©|copyright|accessed|retrieved",
    re.IGNORECASE,
)
_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)([/-])(\d\d?)\2(\d\d?)(?=[/_.-]|$)")
_MOST_TIMES = 30
_LONGEST_BARE_LINE = 110


def find_date(tree: LexborHTMLParser, statements: Statements, lines: OwnLines, url: str, locale: str) -> str | None:
    stated = (stated_day(value, locale) for value in _stated(statements))
    if day := next(filter(None, stated), None):
        return day
    shown = list(_shown(tree, lines, locale))
    return next(filter(None, _unstated(shown, statements, lines, url, locale)), None)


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
    shown: list[tuple[str, bool]], statements: Statements, lines: OwnLines, url: str, locale: str
) -> Iterator[str | None]:
    yield from (day for day, is_change in shown if not is_change)
    if match := _IN_ADDRESS.search(url[:2000].partition("?")[0]):
        yield iso_day(int(match[1]), int(match[3]), int(match[4]))
    for line in lines.far(_PUBLISHED_LINE):
        yield from (day for day, is_change in _days_of(line, lines, locale) if not is_change)
    yield from (stated_day(value, locale) for value in statements.tag(*_VAGUE_TAGS))
    yield from (day for day, _ in shown)


def _shown(tree: LexborHTMLParser, lines: OwnLines, locale: str) -> Iterator[tuple[str, bool]]:
    """The days beside the headline, each with whether it is that of a change."""
    times = [(clean(node.text()), node) for node in tree.css("time[datetime]")[:_MOST_TIMES]] if lines.near else []
    for line in lines.near:
        days = list(_days_of(line, lines, locale))
        yield from days
        if not days and len(line.text) <= _LONGEST_BARE_LINE:
            # Such as `2 days ago` and `8 March`.
            for text, node in times:
                start = line.text.find(text) if text else -1
                if start >= 0 and (day := stated_day(clean(node.attrs.get("datetime")), locale)):
                    label = _label(line, line.text[:start], lines)
                    if not _OTHER_EVENT.search(label):
                        yield day, _is_change(label, line)


def _days_of(line: Line, lines: OwnLines, locale: str) -> Iterator[tuple[str, bool]]:
    end = 0
    for day in days_in(line.text, locale):
        before, after, end = line.text[end : day.start], line.text[day.end :], day.end
        label = _label(line, before, lines)
        is_labelled = _PUBLISHED.search(label) or _CHANGED.search(label)
        if is_labelled or not (_OTHER_EVENT.search(f"{label} {line.names}") or _is_sentence(before, after)):
            yield day.iso, _is_change(label, line)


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
    if not (before + after).isascii() and len(words) < 4:
        return "。" in after or len(before + after) > 40
    small = sum(word.islower() and word not in ("by", "on", "in", "at", "min", "read", "and") for word in words)
    return small > 4 or (small > 1 and after.endswith((".", "!")))
