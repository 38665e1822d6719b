"""The outline of a capture's layout, which has boxes and trimmed texts, and few attributes."""

from bisect import bisect_left
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageseg.dom.elements import UNSEEN, Attributes, is_inline
from pageseg.layout import Layout, Node
from pageseg.mining.outline.builder import OutlineBuilder
from pageseg.mining.outline.buttons import CONTROLS, PERMALINK_SIGNS, is_in_sentence, is_in_title, is_question
from pageseg.mining.outline.formulas import FORMULA_TAGS, formula_of
from pageseg.mining.outline.hints import Hint, hint_of
from pageseg.mining.outline.listings import is_copy_button, is_line_numbers
from pageseg.mining.outline.model import Outline
from pageseg.subtrees import subtree_ends

_MOST_NODES_REWRITTEN = 2000
_SLACK = 2
"""In pixels, for borders and rounding."""


def outline_of_layout(layout: Layout) -> Outline:
    """The visible text alone. Each chunk knows its nodes, and so its place in the screenshot."""
    outline = _LayoutReader(layout).read()
    outline.title, outline.url = layout.title, layout.url
    return outline


class _LayoutReader:
    def __init__(self, layout: Layout) -> None:
        self._nodes, self._builder = layout.nodes, OutlineBuilder(self._open)
        self._ends = subtree_ends([node.parent for node in layout.nodes]).tolist()
        self._with_text = {node.parent for node in layout.nodes if node.is_text}
        self._spans: dict[int, dict[str, str]] = {}
        self._previous: Node | None = None

    def read(self) -> Outline:
        opened: list[int] = []
        skipped_to = 0
        for index, node in enumerate(self._nodes):
            if index < skipped_to:
                continue
            while opened and opened[-1] > node.parent:
                opened.pop()
                self._builder.close()
            if node.is_text:
                self._text(index, node)
            elif node.tag == "BR":
                self._builder.line_break()
            elif node.tag not in ("HTML", "BODY"):
                if self._open(index, node.tag.lower(), node.attributes, self._is_inline(node)):
                    opened.append(index)
                else:
                    skipped_to = self._ends[index]
        return self._builder.finish()

    def _text(self, index: int, node: Node) -> None:
        if node.text.strip() and node.text not in PERMALINK_SIGNS:
            if space := self._space_before(node):
                self._builder.text(None, space)
            self._builder.text(None, node.text.replace("\0", "\ufffd"))
            self._builder.nodes.append(index)
            self._previous = node

    def _is_inline(self, node: Node) -> bool:
        return is_inline(node.tag.lower(), is_beside_text=node.parent in self._with_text)

    def _open(self, index: int, tag: str, attributes: Attributes, inline: bool) -> bool:
        builder, hint = self._builder, hint_of(attributes.get("class"), None)
        if tag == "button" and not builder.in_listing:
            if (button := self._as_markup(index)) is None:
                return False
            inline = is_in_title(button) or is_in_sentence(button)
            if not inline and not is_question(button):
                return False
        elif tag in UNSEEN or tag in CONTROLS or hint is Hint.TOOL:
            return False
        elif hint is Hint.FORMULA or tag in FORMULA_TAGS:
            texts = [each for each in range(index, self._ends[index]) if self._nodes[each].text.strip()]
            if texts and (markup := self._as_markup(index)) is not None and (tex := formula_of(markup)):
                builder.text(None, " ")
                builder.formula(None, tex)
                builder.nodes += texts
                self._previous = self._nodes[index]
                return False
        elif hint in (Hint.LINE_NUMBER, Hint.COPY_BUTTON) and (markup := self._as_markup(index)) is not None:
            if is_copy_button(markup) or is_line_numbers(markup, in_listing=builder.in_listing):
                return False
        elif tag == "table":
            self._measure_spans(index)
        # Some data sets keep no attributes, and their anchors are links all the same.
        if tag == "a" and not attributes:
            attributes = {"href": "?"}
        elif index in self._spans:
            attributes = {**attributes, **self._spans[index]}
        builder.open(index, tag, attributes, inline, hint, is_seen=True)
        if tag == "ol" and not builder.in_listing:
            builder.note("uncounted", "")  # A layout does not say where the numbers start.
        return True

    def _space_before(self, node: Node) -> str:
        """A layout's texts are trimmed, so the space between two of them has to be put back."""
        previous, builder = self._previous, self._builder
        if previous is None or not builder.texts:
            return ""
        if builder.in_listing:
            if builder.texts[-1][0] in "\0\n":
                return ""
            if node.y >= previous.y + previous.height - _SLACK > previous.y:
                return "\n"
        tag, tag_before = (self._nodes[each.parent].tag for each in (node, previous))
        is_script = tag in ("SUP", "SUB") or (tag_before == "SUB" and node.text[0].isupper())
        return "" if is_script or node.text[0] in ".,;:!?)]’" or previous.text.endswith(("(", "[")) else " "

    def _measure_spans(self, table: int) -> None:
        """A cell spans the columns and the rows that begin within its box."""
        nodes, rows, cells, index = self._nodes, [], [], table + 1
        while index < self._ends[table]:
            if nodes[index].tag == "TR":
                rows.append(nodes[index].y)
            elif nodes[index].tag in ("TD", "TH"):
                cells.append(index)
            index = self._ends[index] if nodes[index].tag in ("TD", "TH", "TABLE") else index + 1
        lefts, tops = sorted({round(nodes[cell].x) for cell in cells}), sorted(rows)
        for cell in cells:
            box = nodes[cell]
            across = bisect_left(lefts, box.x + box.width - _SLACK) - bisect_left(lefts, box.x - _SLACK)
            down = bisect_left(tops, box.y + box.height - _SLACK) - bisect_left(tops, box.y - _SLACK)
            if max(across, down) > 1:
                self._spans[cell] = {"colspan": str(max(1, across)), "rowspan": str(max(1, down))}

    def _as_markup(self, index: int) -> LexborNode | None:
        """The element within what is around it, parsed, for the rules that are written for markup."""
        nodes, ends, root = self._nodes, self._ends, index
        for _ in range(2):
            if (parent := nodes[root].parent) >= 0 and ends[parent] - parent < _MOST_NODES_REWRITTEN // 20:
                root = parent
        if ends[root] - root > _MOST_NODES_REWRITTEN:
            return None
        parts = ["<table>"] if nodes[root].tag in ("TBODY", "TR", "TD") else []
        opened: list[int] = []
        for each in range(root, ends[root]):
            while opened and ends[opened[-1]] <= each:
                parts.append(f"</{nodes[opened.pop()].tag}>")
            if (node := nodes[each]).is_text:
                parts.append(escape(node.text))
            else:
                names = "".join(f' {name}="{escape(node.attributes.get(name, ""))}"' for name in ("class", "alt"))
                parts.append(f"<{node.tag}{names}{' data-sought' if each == index else ''}>")
                opened.append(each)
        return LexborHTMLParser("".join(parts)).css_first("[data-sought]")
