"""Which chunks of a page its labelled blocks call content."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from pageseg.block_roles import roles
from pageseg.content import holders
from pageseg.default_labels import default_label, labels_named
from pageseg.dom.parser import parse_html
from pageseg.dom.xpath import PathTree
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.layout import Layout
from pageseg.learners.arrays import Floats
from pageseg.mining.main_text.chunk_places import nodes_in_layout
from pageseg.mining.main_text.learned.examples import TextExample, text_example
from pageseg.mining.outline import Outline, outline_of_layout
from pageseg.mining.outline.layout_match import holds_most
from pageseg.mining.outline.readers import TextNodes, outline_of_tree
from pageseg.nesting import parents
from pageseg.segmenters.learned.examples import Truth

CONTENT_LABELS = ("article", "section", "item")


class ContentLabels:
    """The labels whose blocks are content. It counts the labels that it meets, to name them in a refusal."""

    def __init__(self, chosen: Iterable[str] = ()) -> None:
        self._chosen = tuple(chosen)
        self._met: Counter[str] = Counter()
        self._content: set[str] = set()
        self.was_misled = False
        """A chosen name was taken for its synonyms until its own label came. The pages must be read again."""

    def meet(self, labels: Iterable[str]) -> None:
        self._met.update(labels)
        if self._chosen:
            content = {label for name in self._chosen for label in labels_named(name, self._met)}
        else:
            content = {label for label in self._met if default_label(label) in CONTENT_LABELS}
        self.was_misled |= not content >= self._content
        self._content = content

    def __contains__(self, label: str) -> bool:
        """For a label that it has met."""
        return label in self._content

    def of_blocks(self, blocks: Sequence[Block]) -> list[bool]:
        """An item of a sidebar is no content, unless items were asked for by name."""
        return [
            (role or "") in self or (bool(self._chosen) and (block.label or "") in self)
            for block, role in zip(blocks, roles(blocks, parents(blocks)), strict=True)
        ]

    def check(self) -> None:
        """Each chosen label must have been met, or else one of the default ones."""
        if not self._met:
            raise InputError("No block of the ground truth has a label. Label the blocks that are content.")
        missing = [name for name in self._chosen or CONTENT_LABELS if not labels_named(name, self._met)]
        if missing and (self._chosen or not self._content):
            found = ", ".join(f"{label} ({count:,})" for label, count in self._met.most_common(40))
            raise InputError(
                f"No block is labelled {' or '.join(missing)}. The labels found are: {found}."
                " Name those that are content with --content-labels."
            )


def labelled_example(html: str, layout: Layout, truths: Sequence[Truth], content: ContentLabels) -> TextExample | None:
    """None where no text lies in a block of content."""
    content.meet(block.label for truth in truths for block in truth.blocks if block.label)
    of_nodes = _node_shares(layout, truths, content)
    if not of_nodes.any():
        return None
    outline, texts, nodes = _read(html, layout)
    shares = np.full(len(outline.chunks), np.nan)
    for index, chunk in enumerate(outline.chunks):
        if shown := [(of_nodes[node], len(texts[n])) for n in chunk.nodes if (node := nodes[n]) is not None]:
            values, lengths = np.array(shown).T
            shares[index] = np.average(values, weights=lengths + 1e-6)
    shares = _with_hidden(shares)
    return text_example(outline, shares) if shares.any() else None


def _node_shares(layout: Layout, truths: Sequence[Truth], content: ContentLabels) -> Floats:
    """The smallest labelled block decides, and so a finer segmentation. Those of one level are averaged."""

    def level_of(truth: Truth) -> tuple[int, str]:
        return truth.granularity, truth.series

    labelled = [truth for truth in truths if any(block.label for block in truth.blocks)]
    levels = [list(level) for _, level in groupby(sorted(labelled, key=level_of), level_of)]
    shares = np.zeros(len(layout.nodes))
    for level in sorted(levels, key=lambda level: sum(len(truth.blocks) for truth in level) / len(level)):
        votes = np.array([_votes(layout, truth.blocks, content) for truth in level])
        shares = np.where(np.isnan(votes), shares, votes).mean(axis=0)
    return shares


def _votes(layout: Layout, blocks: Sequence[Block], content: ContentLabels) -> Floats:
    """For each node. NaN where no labelled block holds it."""
    labelled = [block for block in blocks if block.label]
    return np.array([*content.of_blocks(labelled), np.nan])[holders(layout, labelled)]


def _read(html: str, layout: Layout) -> tuple[Outline, Sequence[str], Sequence[int | None]]:
    """The outline that extraction sees. For each number in its chunks' `nodes`, the text and the layout's node."""
    shown = outline_of_layout(layout)
    text_nodes: TextNodes = []
    written = outline_of_tree(parse_html(html), text_nodes=text_nodes)
    if not (written.chunks and holds_most(written, shown)):
        return shown, [node.text for node in layout.nodes], range(len(layout.nodes))
    paths, texts = PathTree(), [text for _, text in text_nodes]
    xpaths = list(map(paths.xpath, paths.add_nodes(node for node, _ in text_nodes)))
    return written, texts, nodes_in_layout(layout, xpaths, texts)


def _with_hidden(shares: Floats) -> Floats:
    """Nobody could label a text that does not show, such as a folded answer. It is content amid content."""
    is_shown = ~np.isnan(shares)
    shown, before = np.concatenate([[0], shares[is_shown], [0]]), np.cumsum(is_shown)
    return np.where(is_shown, shares, np.minimum(shown[before], shown[before + 1]))
