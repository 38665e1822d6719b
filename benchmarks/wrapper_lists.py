"""How many of today's lists come out whole, on the product, listing and collection pages of `main-content`.

    python -m benchmarks.wrapper_lists [--design] [--pages]

A page's list is found without the learner: it is the largest family of elements with one tag and class, each with a
title of its own in one style, where the true main text has most of those titles. Wrappers were designed on half of the
sites. --design leaves the other half out, and --pages names each page whose list is not whole.
"""

import argparse
import re
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, permutations
from statistics import median
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from benchmarks.reporting import data_folder, report
from benchmarks.wrappers import cells
from pageseg.dom.elements import Attributes
from pageseg.dom.parser import parse_html
from pageseg.dom.walk import Reader, walk
from pageseg.errors import InputError
from pageseg.mining.main_text.learned.text_folder import TextPage, read_text_folder
from pageseg.mining.wrappers import Extractor, MisfitError, Wrapper, learn_wrapper
from pageseg.mining.wrappers.data_keys import set_path
from pageseg.mining.wrappers.pattern import PAGE

TYPES = ("collection", "listing", "product")
FEWEST_ITEMS = 4
MOST_PAGES_OF_A_SITE = 4
WHOLE, ELSEWHERE, LOST, REFUSED = "whole", "given or reported, but not a row each", "rows lost in silence", "refused"


class Result(NamedTuple):
    verdict: str
    items: int = 0
    rows: int = 0
    lost: int = 0
    in_one_column: bool = False


def words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


class _Families(Reader):
    """The elements that show a link and two texts or more, by their tag and class, and by their parent's."""

    def __init__(self) -> None:
        self.families: defaultdict[tuple[str, ...], list[range]] = defaultdict(list)
        self.texts: list[str] = []
        self.styles: list[tuple[str, str]] = []
        """The tag and class of the element around each text."""
        self._open: list[tuple[str, str, int, int]] = []
        self._links = 0

    def open(self, node: LexborNode, tag: str, attributes: Attributes, inline: bool) -> bool:
        first_class = re.sub(r"\d+", "", next(iter((attributes.get("class") or "").split()), ""))
        self._open.append((tag, first_class, len(self.texts), self._links))
        self._links += tag == "a"
        return True

    def text(self, node: LexborNode, text: str) -> None:
        if found := words(text):
            self.texts.append(found)
            self.styles.append(self._open[-1][:2] if self._open else ("", ""))

    def close(self) -> None:
        tag, name, start, links = self._open.pop()
        if self._links > links and len(self.texts) > start + 1 and self._open:
            self.families[(tag, name) if name else (tag, *self._open[-1][:2])].append(range(start, len(self.texts)))


def true_titles(page: TextPage) -> list[str]:
    """A text for each item of the page's list, which no other item has. Empty where it has no list."""
    reader, truth = walk(parse_html(page.html), _Families), f" {words(page.text)} "
    best: list[str] = []
    for spans in reader.families.values():
        if len(spans) < FEWEST_ITEMS or any(one.stop > other.start for one, other in pairwise(spans)):
            continue
        items = {tuple(reader.texts[span.start : span.stop]): span for span in spans}
        holders = Counter(text for item in items for text in set(item))
        by_style: defaultdict[tuple[str, str], dict[range, str]] = defaultdict(dict)
        for span in items.values():
            for index in span:
                if holders[text := reader.texts[index]] == 1 and _is_title(text) and f" {text} " in truth:
                    by_style[reader.styles[index]].setdefault(span, text)
        titles = list(max(by_style.values(), key=len, default={}).values())
        if len(titles) >= max(FEWEST_ITEMS, len(items) / 2, len(best) + 1) and median(map(len, items)) <= 30:
            best = titles
    return best


def _is_title(text: str) -> bool:
    return len(text) <= 200 and len(re.findall(r"[^\W\d]", text)) >= 10


def default_rows(wrapper: Wrapper, data: dict[str, Any]) -> list[Any]:
    records = [data]
    for name in () if wrapper.rows == PAGE else set_path(wrapper, wrapper.rows):
        records = [inner for record in records for inner in record.get(name, ())]
    return records


def judge(wrapper: Wrapper, page: TextPage, titles: list[str]) -> Result:
    try:
        data = Extractor(wrapper).extract(page.html).data
    except MisfitError:
        return Result(REFUSED, len(titles))
    given = " " + " | ".join(words(value) for _, value in cells(data)) + " "
    lost = sum(f" {title} " not in given for title in titles)
    rows = [[(path, f" {words(value)} ") for path, value in cells(row)] for row in default_rows(wrapper, data)]
    taken: set[int] = set()
    columns: Counter[tuple[str, ...]] = Counter()
    # "Blue tent" is also part of "Blue tent XL", so each title takes the free row with the closest value.
    for title in sorted(titles, key=len, reverse=True):
        places = (
            (len(value), number, path)
            for number, row in enumerate(rows)
            for path, value in row
            if number not in taken and f" {title} " in value
        )
        if place := min(places, default=None):
            taken.add(place[1])
            columns[place[2]] += 1
    verdict = LOST if lost else WHOLE if len(taken) == len(titles) else ELSEWHERE
    return Result(verdict, len(titles), len(taken), lost, len(columns) == 1)


def learned(pages: list[TextPage], seconds: list[float]) -> Wrapper | None:
    start = time.process_time()
    try:
        return learn_wrapper(page.html for page in pages)
    except InputError:
        return None
    finally:
        seconds.append(time.process_time() - start)


def changes_with_addresses(wrapper: Wrapper, page: TextPage) -> bool:
    """Whether learning with addresses gives other rows: in kind, in number or in a text."""
    other = learn_wrapper([page.html], addresses=True)
    addresses = {part.name for part in other.root.fields() if part.is_address()}

    def texts(each: Wrapper) -> list[list[str]]:
        rows = default_rows(each, Extractor(each).extract(page.html).data)
        return [sorted(value for path, value in cells(row) if addresses.isdisjoint(path)) for row in rows]

    try:
        return (wrapper.rows == PAGE) != (other.rows == PAGE) or texts(wrapper) != texts(other)
    except MisfitError:
        return True


def is_design(page: TextPage) -> bool:
    return zlib.crc32(page.site.encode()) % 2 == 0


def pairs(lists: list[TextPage]) -> Iterator[tuple[TextPage, TextPage]]:
    """Pages of one site and type. Not all such pairs share a template."""
    sites: defaultdict[tuple[str, str | None], list[TextPage]] = defaultdict(list)
    for page in lists:
        sites[page.site, page.page_type].append(page)
    for same in sites.values():
        yield from permutations(same[:MOST_PAGES_OF_A_SITE], 2)


def summarise(title: str, results: list[Result]) -> None:
    verdicts = Counter(result.verdict for result in results)
    report(f"  {title}", len(results))
    for verdict in (WHOLE, ELSEWHERE, REFUSED, LOST):
        report(f"    {verdict}", verdicts[verdict], at_most=0 if verdict == LOST else None)
    report("    whole, with all titles in one column", sum(r.verdict == WHOLE and r.in_one_column for r in results))
    report("    items that are a row", sum(r.rows for r in results) / max(1, sum(r.items for r in results)))


def measure(name: str, pages: list[TextPage], *, name_pages: bool) -> None:
    seconds: list[float] = []
    titles = {page.file: true_titles(page) for page in pages}
    wrappers = {page.file: learned([page], seconds) for page in pages}
    lists = [page for page in pages if titles[page.file]]

    def result(sample: TextPage, page: TextPage) -> Result:
        wrapper, own = wrappers[sample.file], titles[page.file]
        found = judge(wrapper, page, own) if wrapper else Result(REFUSED, len(own))
        if name_pages and found.verdict != WHOLE:
            print(f"{sample.file.name[:4]} {page.file.name[:4]} {page.page_type} {tuple(found)} {own[0][:40]}")
        return found

    print(f"{name}: {len(pages)} pages of {len({page.site for page in pages})} sites")
    for kind in TYPES:
        summarise(f"{kind} pages with a list", [result(page, page) for page in lists if page.page_type == kind])
    summarise("lists read with the wrapper of another page of the site", [result(*pair) for pair in pairs(lists)])
    changed = sum(changes_with_addresses(wrapper, page) for page in pages if (wrapper := wrappers[page.file]))
    report("  Pages whose rows change with addresses", changed, at_most=0)
    report("  Learning, CPU, median", median(seconds), "s")
    report("  Learning, CPU, most", max(seconds), "s")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--design", action="store_true")
    parser.add_argument("--pages", action="store_true")
    options = parser.parse_args()
    pages = [page for page in read_text_folder(data_folder("main-content"), print) if page.page_type in TYPES]
    measure("Designed on", [page for page in pages if is_design(page)], name_pages=options.pages)
    if not options.design:
        measure("Held out", [page for page in pages if not is_design(page)], name_pages=options.pages)


if __name__ == "__main__":
    main()
