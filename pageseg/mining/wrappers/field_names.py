"""Names for fields and sets: from the text beside them, else from the page's own ids and classes."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from pageseg.dom.elements import HEADINGS, name_words
from pageseg.mining.phrases import COLONS, WORD
from pageseg.mining.wrappers.pattern import ITEM_ERROR, ITEM_URL, NOTES, PAGE, UNPLACED, Kind, Part
from pageseg.mining.wrappers.texts import PLAIN, label_key, split_prefix
from pageseg.mining.wrappers.tree import TEXT

RESERVED = ("file", "url", UNPLACED)
"""The other columns of a table of records."""
LONGEST_NAME = 80

_STYLE_WORDS = {
    "div", "span", "table", "td", "tr", "lbl", "ctl", "rpt", "id", "js", "col", "row", "cell", "container", "wrap",
    "wrapper", "inner", "outer", "main", "content", "section", "text", "txt", "left", "right", "center", "bold",
    "small", "medium", "large", "standard", "normal", "blue", "red", "green", "grey", "gray", "black", "dark",
    "light", "anchor", "box", "block", "module", "value",
}  # fmt: skip
_TAG_NAMES = {"title": "page_title", "@href": "link", "@src": "image", "#section": "section"} | dict.fromkeys(
    HEADINGS, "heading"
)
_STANDING_ALONE = {"h1", "h2", "div", "p"}


def name_parts(root: Part) -> None:
    _Namer().name(root.children, _Surroundings())


def _slug(text: str) -> str:
    return "_".join(WORD.findall(text.lower().replace("(s)", ""))[:5])[: LONGEST_NAME - 10]


def _from_marks(marks: Iterable[str]) -> str:
    for mark in sorted(marks, key=lambda mark: "@.#<".find(mark[0])):
        words = [word for word in name_words(mark) if word not in _STYLE_WORDS and len(word) > 1]
        if words and mark[0] != "<":
            return _slug(" ".join(list(dict.fromkeys(words))[-3:]))
    return ""


class _Surroundings(NamedTuple):
    label: str = ""
    """The nearest text beside the part."""
    hint: str = ""
    """What the elements around it are called."""
    element: tuple[str, tuple[str, ...]] = ("", ())
    in_set: bool = False
    heading: str = ""
    """The label of the set, which names none of its fields."""


class _Namer:
    def __init__(self) -> None:
        self._taken = {*RESERVED, NOTES, ITEM_URL, ITEM_ERROR, PAGE}
        self._counts: Counter[str] = Counter()
        self._alike: defaultdict[Hashable, dict[str, frozenset[int]]] = defaultdict(dict)

    def name(self, parts: list[Part], around: _Surroundings, beside: str = "") -> None:
        for part in parts:
            anchors = [text for text in part.labels + part.after if text != around.heading and not text.endswith(".")]
            label = next(iter(anchors), "") or beside or around.label
            own_hint = _from_marks(part.marks) or _TAG_NAMES.get(part.tag)
            hint = own_hint or around.hint
            # The constant text before a heading or a named block is seldom its label: it may be the site's name.
            is_announced = label.endswith(COLONS) or bool(part.labels or (part.after and not part.loose))
            if own_hint and part.tag in _STANDING_ALONE and not is_announced:
                label = ""
            beside = ""
            if part.kind is Kind.TEMPLATE:
                beside = part.texts[0] if _reads_as_label(part) else ""
            elif part.kind is Kind.FIELD:
                self._name_field(part, around._replace(label=label, hint=hint))
            elif part.holds_records():
                first = next(child for child in part.walk() if child.tag)
                label = next(iter(first.after), label)
                part.name = self._free_name(_slug(label) or f"{_from_marks(first.marks) or hint or 'record'}_list")
                self.name(part.children, _Surroundings(in_set=True, heading=label))
            else:
                element = (part.tag, part.marks) if part.tag else around.element
                in_set = around.in_set or part.kind is Kind.SET
                inside = _Surroundings(label if len(part.fields()) <= 2 else "", hint, element, in_set, around.heading)
                self.name(part.children, inside, beside=label if part.after and label.endswith(COLONS) else "")

    def _name_field(self, field: Part, around: _Surroundings) -> None:
        """Fields that look the same and never meet on a page are one field, in two variants of the template."""
        name = _field_name(field, around.label, around.hint)
        if around.in_set or not (around.label or around.hint):
            field.name = self._free_name(name)
            return
        alike = self._alike[name, field.shape, around.label or (field.marks, around.element)]
        field.name = next((known for known, pages in alike.items() if pages.isdisjoint(field.seen_on)), "")
        field.name = field.name or self._free_name(name)
        alike[field.name] = alike.get(field.name, frozenset()) | field.seen_on

    def _free_name(self, name: str) -> str:
        free = name
        while free in self._taken:
            self._counts[name] += 1
            free = f"{name}_{self._counts[name] + 1}"
        self._taken.add(free)
        return free


def _reads_as_label(template: Part) -> bool:
    text = template.texts[0]
    is_sentence = text.endswith((".", "!", "?")) or len(text.split()) > 5
    return len(template.texts) == 1 and bool(label_key(text)) and not is_sentence and "<a>" not in template.marks


def _field_name(field: Part, label: str, hint: str) -> str:
    if field.tag in ("@href", "@src"):
        return "_".join(filter(None, (_from_marks(field.marks), _TAG_NAMES[field.tag])))
    label = _slug(label)
    if len(label) > 2 or (label and not hint):
        return label
    if field.shape != PLAIN and not _from_marks(field.marks):
        return field.shape
    return hint or ("text" if field.tag == TEXT else "description")


def without_label(text: str, field: Part) -> str:
    """A value such as `Price: $5` without the label that the template writes in the same piece of text."""
    prefix, rest = split_prefix(text)
    return rest if prefix and label_key(prefix) in map(label_key, field.labels) else text
