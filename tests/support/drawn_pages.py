"""Layouts for the segmenters: generated news pages with their true blocks, odd pages, and the demo's captures."""

import random
from collections import Counter
from dataclasses import replace

from hypothesis import strategies as st

from mob.demo.catalogue import CAPTURES
from pageseg.formats import folder
from pageseg.geometry import Block
from pageseg.layout import TEXT, Layout, Node

WIDTH = 1000
_CLASSES = {"header": "kopf", "footer": "fuss", "nav": "wegweiser", "aside": "rand"}
_WORDS = [
    "harbour",
    "ferry",
    "tide",
    "marsh",
    "lantern",
    "tram",
    "quay",
    "market",
    "library",
    "pool",
    "stairs",
    "lens",
    "council",
    "winter",
    "spring",
]


class Drawing:
    """Add the nodes in document order. Index 0 is the body."""

    def __init__(self, height):
        self.height, self._counts = height, Counter()
        self.nodes = [Node(0, 0, WIDTH, height, "BODY", "/HTML/BODY[1]", -1)]

    def add(self, parent, tag, box, text="", path=None, **attributes):
        self._counts[parent, tag] += 1
        step = f"{'text()' if tag == TEXT else tag}[{self._counts[parent, tag]}]"
        xpath = path or f"{self.nodes[parent].xpath}/{step}"
        self.nodes.append(Node(*box, tag, xpath, parent, text, len(text), attributes))
        return len(self.nodes) - 1

    def line(self, parent, tag, box, text, **attributes):
        self.add(self.add(parent, tag, box, **attributes), TEXT, box, text)

    def layout(self, url=""):
        return Layout(WIDTH, self.height, tuple(self.nodes), url)


def news_page(seed=0, stories=None, date="Monday 3 May 2021", advert="Buy boots"):
    """A layout, and its coarse and fine blocks. `stories` are seeds of texts."""
    chance = random.Random(seed)
    stories = stories or range(chance.randint(3, 6))
    top, side, tall = chance.randint(110, 150), chance.randint(220, 300), chance.randint(200, 260)
    middle, wide = max(tall * len(stories), 600), WIDTH - side
    page = Drawing(top + middle + 120)
    coarse, fine = [], []

    def block(parent, tag, box, label, *levels):
        for level in levels:
            level.append(Block(*box, label))
        return page.add(parent, tag, box)

    def links(parent, count, box_of):
        for number in range(count):
            page.line(page.add(parent, "LI", box_of(number)), "A", box_of(number), _WORDS[number], href=f"/{number}")

    header = block(0, "DIV", (0, 0, WIDTH, top), "header", coarse)
    page.line(block(header, "DIV", (10, 5, 400, 55), "header", fine), "SPAN", (10, 10, 200, 20), date)
    menu = block(header, "UL", (0, top - 40, WIDTH, 40), "nav", fine)
    links(menu, chance.randint(5, 9), lambda number: (number * 100, top - 35, 90, 30))
    content = block(0, "DIV", (0, top, wide, middle), "article", coarse)
    for place, story in enumerate(stories):
        y, words = top + place * tall, random.Random(story).choices(_WORDS, k=90)
        article = block(content, "DIV", (10, y, wide - 20, tall - 10), "article", fine)
        page.line(article, "H2", (10, y, wide - 40, 30), " ".join(words[:6]))
        for row in range(2):
            page.line(article, "P", (10, y + 40 + 70 * row, wide - 40, 60), " ".join(words[6 + row :: 2]))
    sidebar = block(0, "DIV", (wide, top, side, middle), "aside", coarse)
    links(block(sidebar, "UL", (wide, top, side, 240), "nav", fine), 8, lambda n: (wide, top + n * 30, side - 20, 25))
    banner = block(sidebar, "DIV", (wide, top + 260, 200, 200), "ad", fine)
    page.add(banner, "IMG", (wide, top + 260, 200, 170), src=f"https://example.org/{advert}.png")
    page.line(banner, "SPAN", (wide, top + 435, 150, 20), advert)
    footer = block(0, "DIV", (0, top + middle, WIDTH, 120), "footer", coarse, fine)
    for row in range(2):
        page.line(footer, "P", (100, top + middle + 20 + 40 * row, 600, 20), "This page is generated for a test")
    return page.layout(f"https://site-{seed}.example/"), coarse, fine


def authored_page(seed, *, is_marked=True):
    """The news page with German class names, and its landmarks' blocks."""
    layout, coarse, fine = news_page(seed)
    landmarks = {block.label: block for block in [*reversed(fine), *coarse] if block.label in _CLASSES}
    nodes = list(layout.nodes)
    for label, block in landmarks.items():
        index = next(
            at for at, node in enumerate(nodes) if (node.x, node.y, node.area) == (block.x, block.y, block.area)
        )
        nodes[index] = replace(
            nodes[index], tag=label.upper() if is_marked else "DIV", attributes={"class": _CLASSES[label]}
        )
    return replace(layout, nodes=tuple(nodes)), landmarks


def wide_page(nodes):
    """Rows of four cells with a text each, in sections of twenty rows."""
    rows = max(nodes // 9, 1)
    page, section = Drawing(rows * 4), 0
    for row in range(rows):
        if row % 20 == 0:
            section = page.add(0, "DIV", (0, row * 4, WIDTH, 78))
        parent = page.add(section, "DIV", (0, row * 4, WIDTH, 4))
        for cell in range(4):
            page.line(parent, "DIV", (cell * 250, row * 4, 240, 3), "cell")
    return page.layout()


def deep_page(depth):
    """Each element holds a text and the next element."""
    page, parent = Drawing(depth * 20), 0
    for level in range(depth):
        parent = page.add(parent, "DIV", (0, level * 20, WIDTH, (depth - level) * 20), path=f"/DIV[{level}]")
        page.add(parent, TEXT, (0, level * 20, 200, 16), "level")
    return page.layout()


@st.composite
def any_layouts(draw):
    """Trees whose boxes may be empty, overlap, and leave their parents and the page."""
    place, size = st.integers(-100, 1000), st.sampled_from([0, 1, 20, 150, 400, 1200])
    tags = st.sampled_from(["DIV", "DIV", "UL", "LI", "A", "H2", "IMG", "TABLE", "TD", "HR", "NAV", TEXT])
    page, ancestors = Drawing(800), [0]
    for tag, box, rise in draw(st.lists(st.tuples(tags, st.tuples(place, place, size, size), st.integers(0, 2)))):
        del ancestors[max(len(ancestors) - rise, 1) :]
        index = page.add(ancestors[-1], tag, box, "some words" if tag == TEXT else "")
        if tag != TEXT:
            ancestors.append(index)
    return page.layout()


def demo_page(name="ledger-front-1"):
    return folder.read(CAPTURES / name)
