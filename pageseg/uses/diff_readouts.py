"""A line's text without its clocks and counters, also those that only their surroundings give away."""

import re

from pageseg.layout import Node
from pageseg.money import PRICE
from pageseg.uses.diff_lines import Line
from pageseg.uses.diff_phrases import (
    COUNTER_LABEL,
    EVENT,
    LONGEST_NOTE,
    STAMP,
    STOCK,
    TIME,
    is_moment,
    is_period,
    is_round_count,
    is_tick,
    shows_seconds,
    without_passing,
)
from pageseg.uses.diff_zones import Zones, names_of
from pageseg.uses.pieces import Piece

_BARE_COUNT = re.compile(r"(?!\d+[.,]\d\d$)[(\[+]?\d[\d.,\s]{0,15}[kKmM]?\+?[)\]]?")
_COUNTER_NAME = re.compile(
    r"\b(?:views?count|views|likes?|comments?|repl(?:y|ies)|shares?|(?:up)?votes?|reactions?|followers|visit\w+|hits"
    r"|(?:view|review|rating|post) count|claps?|kudos|counter)\b"
)
# These name the readout itself, so its words may be in any language.
_READOUT_NAME = re.compile(
    r"\b(?:(?:view|visit|visitor|hit|like|comment|share|reply|follower)s? ?count(?:er)?|views|likes|clock|time ?ago"
    r"|relative (?:time|date)|current time|countdown)(?= \||$)"
)
_DIGIT = re.compile(r"\d")
_CLOCK_NAME = re.compile(r"\b(?:clock|now|today|current (?:time|date)|time ?ago|time ?stamp|updated|countdown|timer)\b")
_OFFER_NAME = re.compile(r"\b(?:prices?|pricing|cost|amount|stock|availability|inventory|precio|prix|preis)\b")
_EVENT_NAME = re.compile(r"\b(?:events?|when|deadline|schedule|start|delivery|departure)\b")
_ICONS = frozenset({"SVG", "I"})
_CELLS = frozenset({"TD", "TH", "DD"})
_NEAR_ANCESTORS = 3
_NOTE_WORDS = 8
_PLAN_LINES = 12


def is_named_offer(line: Line, zones: Zones) -> bool:
    return len(line.words) <= _NOTE_WORDS and bool(_OFFER_NAME.search(_names(_around(line, zones))))


def is_allowance(old: Line, new: Line, zones: Zones) -> bool:
    """Whether what reads like a counter is an entry of a priced plan. `zones` are those of the new version."""
    if not (new.is_list_entry and is_round_count(old.text) and is_round_count(new.text)):
        return False
    place = zones.version.place[new]
    return any(PRICE.search(line.text) for line in zones.version.lines[max(place - _PLAN_LINES, 0) : place])


def has_ticked(before: str, after: str, line: Line, zones: Zones) -> bool:
    """Whether the two texts of this line are a clock's. Timetables and results stand in tables and lists."""
    if not is_tick(before, after):
        return False
    around = _around(line, zones)
    if any(node.tag in _CELLS for node in around) or (line.is_list_entry and not shows_seconds(after)):
        return False
    return not (_EVENT_NAME.search(_names(around)) or (is_moment(after) and _has_event_label(line, zones)))


def _has_event_label(line: Line, zones: Zones) -> bool:
    return any(map(EVENT.search, _labels(line, zones)))


def steady_text(line: Line, zones: Zones) -> str:
    readouts = {id(piece) for piece in line.pieces if _is_named_readout(piece, zones)}
    texts = [piece for piece in line.pieces if piece.kind == "text" and id(piece) not in readouts]
    if readouts:
        return without_passing(_with_links_apart(texts))
    if not line.text or len(line.text) > LONGEST_NOTE:
        return line.text
    around = _around(line, zones)
    in_table, names = any(node.tag in _CELLS for node in around), _names(around)
    if _BARE_COUNT.fullmatch(line.text):
        is_counter = _COUNTER_NAME.search(names) or _CLOCK_NAME.search(names) or _is_shown_as_counter(line, zones)
        return "" if is_counter and not _OFFER_NAME.search(names) else line.text
    if is_moment(line.text):
        return "" if _is_clock(line, zones, names, in_table) else line.text
    text = without_passing(_with_links_apart(texts), in_table=in_table)
    if text.split() == line.text.split():
        text = line.text
    if len(line.words) <= _NOTE_WORDS and _CLOCK_NAME.search(names) and TIME.search(text):
        return text if PRICE.search(text) or EVENT.search(text) else TIME.sub(" ", text)
    return text


def _is_named_readout(piece: Piece, zones: Zones) -> bool:
    if not 0 < len(piece.words) <= _NOTE_WORDS or piece.node.parent < 0 or not _DIGIT.search(piece.value):
        return False
    names = _names([zones.version.layout.nodes[piece.node.parent]])
    if not _READOUT_NAME.search(names) or _OFFER_NAME.search(names):
        return False
    if PRICE.search(piece.value) or STOCK.search(piece.value) or is_period(piece.value):
        return False
    # A known phrase is taken out alone, so the words beside it stay.
    return without_passing(piece.value) == piece.value


def _with_links_apart(texts: list[Piece]) -> str:
    """A linked name forms no phrase with the count after it, which two spaces tell."""
    spaced = (" ".join(piece.value.split()) + " " * (piece.is_linked and piece.value[-1].isalpha()) for piece in texts)
    return " ".join(spaced).strip()


def _around(line: Line, zones: Zones) -> list[Node]:
    """The nearest elements around its last text."""
    nodes, found = zones.version.layout.nodes, list[Node]()
    texts = (index for index in reversed(line.nodes) if nodes[index].is_text)
    index = nodes[next(texts, line.nodes[0])].parent
    while index >= 0 and len(found) < _NEAR_ANCESTORS and (not found or len(zones.version.span(index)) <= _NOTE_WORDS):
        found.append(nodes[index])
        index = nodes[index].parent
    return found


def _names(nodes: list[Node]) -> str:
    return " | ".join(name for node in nodes for name in names_of(node))


def _labels(line: Line, zones: Zones) -> list[str]:
    """What may say what its value is: the head of its column, or else the line before and a caption below."""
    version = zones.version
    nodes, place, holder = version.layout.nodes, version.place[line], line.holder
    if holder < 0 or (row := nodes[holder].parent) < 0:
        return []
    before = [each.text for each in version.lines[max(place - 1, 0) : place] if len(each.words) <= _NOTE_WORDS]
    if nodes[holder].tag == "TD":
        return [*before, *_column_head(holder, zones)] if len(version.span(row)) == 2 else _column_head(holder, zones)
    if len(span := version.span(row)) == 2 and span.start == place:
        return [version.lines[place + 1].text]
    return before


def _column_head(cell: int, zones: Zones) -> list[str]:
    version = zones.version
    nodes, table = version.layout.nodes, cell
    while nodes[table].tag != "TABLE" and nodes[table].parent >= 0:
        table = nodes[table].parent
    span = version.span(table)
    first = version.lines[span.start : min(span.stop, span.start + 4 * _NOTE_WORDS)]
    heads = (line for line in first if line.holder >= 0 and nodes[line.holder].tag in _CELLS)
    return [line.text for line in heads if abs(nodes[line.holder].x - nodes[cell].x) < 1][:1]


def _is_shown_as_counter(line: Line, zones: Zones) -> bool:
    if any(COUNTER_LABEL.fullmatch(label) for label in _labels(line, zones)):
        return True
    nodes, start = zones.version.layout.nodes, line.nodes[-1]
    has_icon = any(node.tag.upper() in _ICONS for node in nodes[max(line.holder, start - 6, 0) : start])
    is_button = any(node.tag == "BUTTON" for node in _around(line, zones))
    return (has_icon or is_button) and not zones.is_main_text(line)


def _is_clock(line: Line, zones: Zones, names: str, in_table: bool) -> bool:
    """A bare date in the content may be an event's. A bare time needs a table, a list or a label for that."""
    if is_period(line.text):
        return False
    labels = _labels(line, zones)
    if _CLOCK_NAME.search(names) or any(STAMP.search(text) for text in (line.text, *labels)):
        return True
    if _EVENT_NAME.search(names) or any(EVENT.search(label) or label.endswith(":") for label in labels):
        return False
    if zones.is_above_content(line):
        return True
    is_listed = line.item is not None and line.item.node.tag == "LI"
    return bool(TIME.search(line.text)) and not (in_table or is_listed)
