"""The parts of a page that are about other things: menus, lists of other items, reviews."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from pageseg.dom.cues import declared_label
from pageseg.mining.acquisition.own_things import Subject
from pageseg.mining.acquisition.phrase_sets import Phrases, stems
from pageseg.mining.acquisition.text import Element, Line, Text
from pageseg.mining.acquisition.value_spans import price_spans

_LONGEST_RECORD = 14


def record_lists(text: Text) -> Iterator[list[Element]]:
    """Runs of siblings that are built alike, and each lead to a page of their own."""
    links = [next((run.element for run in line.runs if run.element.address), None) for line in text.lines]
    headlines = {line.number for line in text.lines for run in line.runs if run.element.heading == 1}
    for parent in (element for element in text.elements if len(element.children) > 1):
        alike: defaultdict[object, list[Element]] = defaultdict(list)
        for child in parent.children:
            start, end = child.first_line, child.end_line
            is_record = 0 < end - start <= _LONGEST_RECORD and headlines.isdisjoint(range(start, end))
            if is_record and (link := next(filter(None, links[start:end]), None)):
                kind = tuple((each.tag, each.names) for each in link.outwards(2)) if end - start > 1 else link.tag
                alike[child.tag, kind].append(child)
        for members in alike.values():
            starts = {member.first_line for member in members}
            if len(starts) > 1 and not _have_own_labels(text, members):
                yield members


def _have_own_labels(text: Text, members: list[Element]) -> bool:
    """The rows of a table of properties may hold links too, but each opens with a plain text of its own."""
    openings = [text.lines[member.first_line] for member in members]
    plain = {line.text[: line.runs[0].end] for line in openings if not line.runs[0].element.address}
    return sum(not re.search(r"\d", opening) for opening in plain) > max(1, len(members) / 2)


def find_regions(text: Text, asides: Phrases, subject: Subject) -> list[str]:
    """For each line, what kind of side matter it lies in, or an empty text."""
    regions = [""] * len(text.lines)
    headlines = [line.number for line in text.lines if line.runs[0].element.heading == 1]
    if len(headlines) > 1:
        headlines = [number for number in headlines if subject.is_titled(text.lines[number].text)][:1]

    def mark(start: int, end: int, reason: str) -> None:
        # A class such as `has-sidebar` or `review-page` also lies on the elements around the main matter.
        holds_headline = end - start > 3 and len(headlines) == 1 and start <= headlines[0] < end
        if not holds_headline and end - start <= 0.9 * len(regions):
            regions[start:end] = [reason] * (end - start)

    for element in text.elements:
        start, end = element.first_line, element.end_line
        if start == end or (regions[start] and regions[end - 1]) or (end - start == 1 and element.tag in ("a", "span")):
            continue
        if _is_furniture(element.tag, element.role, element.names):
            if not _is_order_box(text, element):
                mark(start, end, "a menu or a footer")
        elif element.names and (name := _aside_in(element.names, asides)):
            mark(start, end, f"a part named “{name}”")
    for line in text.lines:
        if asides and not regions[line.number] and _is_title(line) and asides.occur_in(stems(line.text)):
            mark(line.number, _end_of_section(text, line), f"the section “{line.text}”")
    for members in record_lists(text):
        if not regions[members[0].first_line] and _is_list_of_items(text, members):
            for member in members:
                mark(member.first_line, member.end_line, "a list of other items")
    return regions


def _is_order_box(text: Text, element: Element) -> bool:
    """An `aside` with a price and hardly a link is where the page's own thing is ordered."""
    lines = text.lines[element.first_line : element.end_line] if element.tag == "aside" else []
    links = sum(bool(line.runs[0].element.address) for line in lines)
    return len(lines) < 60 and 4 * links < len(lines) and 0 < sum(bool(price_spans(line.text)) for line in lines) < 5


@lru_cache(maxsize=4096)
def _aside_in(names: tuple[str, ...], asides: Phrases) -> str:
    words = stems(" ".join(names))
    return next((" ".join(words[start:end]) for start, end in asides.spans(words)), "")


@lru_cache(maxsize=4096)
def _is_furniture(tag: str, role: str, names: tuple[str, ...]) -> bool:
    """A mere header is none, since a product's has its name, and a class `sidebar` is often on the box of its price."""
    if declared_label(tag.upper(), {"role": role}) in ("nav", "footer", "aside") or role == "banner":
        return True
    return any(
        name in ("logo", "masthead") or declared_label("", {"class": name}) in ("nav", "footer") for name in names
    )


def _is_list_of_items(text: Text, members: list[Element]) -> bool:
    priced = sum(
        any(price_spans(line.text) for line in text.lines[item.first_line : item.end_line]) for item in members
    )
    pictured = sum(member.has_image for member in members)
    if len(members) == 2:
        return priced == pictured == 2 and members[0].names == members[1].names
    return len(members) >= 6 or max(priced, pictured) >= 0.7 * len(members)


def _is_title(line: Line) -> bool:
    element = line.runs[0].element
    stands_out = element.heading > 1 or element.bold or not {"title", "heading", "header"}.isdisjoint(element.names)
    return stands_out and element.heading != 1 and len(line.text) <= 70 and not element.address and len(line.runs) <= 2


def _end_of_section(text: Text, title: Line) -> int:
    """A title reaches to the end of the box that it opens, or else to the next title like it."""
    element = box = title.runs[0].element
    while box.parent and box.line_count <= 1:
        box = box.parent
    end = box.end_line if box.first_line == title.number or element.heading else title.number + 1
    for line in text.lines[title.number + 1 : end]:
        other = line.runs[0].element
        if (0 < other.heading <= element.heading and not other.address) or other.path == element.path:
            return line.number
    return end
