"""Drives the editor in a browser tab as a person does, for its tests and benchmarks."""

from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]
ORIGIN = "http://localhost"
PAGES = f"{ORIGIN}/tests/static/editor/pages"
LABELS = [
    {"slug": slug, "name": slug.title(), "description": f"About {slug}", "colour": colour, "key": key}
    for slug, key, colour in [
        ("header", "h", "#0072b2"),
        ("nav", "n", "#e69f00"),
        ("article", "a", "#009e73"),
        ("section", "s", "#56b4e9"),
        ("footer", "f", "#cc79a7"),
        ("item", "t", "#882255"),
        ("other", "7", "#777777"),
    ]
]


def layout_of(width, height, *children):
    """layout.json for a tree of `(tag, x, y, width, height, *children)` under a body."""
    nodes = []

    def add(node, parent, path):
        tag, x, y, node_width, node_height, *below = node
        index, xpath = len(nodes), f"{path}/{tag}[1]"
        nodes.append({"tag": tag, "xpath": xpath, "parent": parent, "x": x, "y": y})
        nodes[index].update(width=node_width, height=node_height)
        for child in below:
            add(child, index, xpath)

    add(("BODY", 0, 0, width, height, *children), -1, "/HTML")
    return {"version": 1, "width": width, "height": height, "nodes": nodes}


def serve_files(tab):
    """Answers the tab's requests from the checkout, so that the core runs with no server."""
    tab.route(f"{ORIGIN}/**", lambda route: route.fulfill(path=ROOT / urlsplit(route.request.url).path[1:]))


def open_core(tab, capture, screenshot=None, **options):
    serve_files(tab)
    if screenshot:
        capture = {**capture, "screenshot": "/screenshot.png"}
        tab.route("**/screenshot.png", lambda route: route.fulfill(path=screenshot))
    tab.route("**/setup.json", lambda route: route.fulfill(json={"capture": capture, "labels": LABELS, **options}))
    tab.goto(f"{PAGES}/stored.html")
    tab.wait_for_function("window.editor")
    return EditorTab(tab, capture["width"])


class EditorTab:
    """Takes page coordinates, and uses the real mouse and keys."""

    def __init__(self, tab, page_width):
        self.tab = tab
        self.page_width = page_width

    def on_screen(self, x, y):
        box = self.tab.locator(".mob-plane").evaluate("plane => plane.getBoundingClientRect().toJSON()")
        scale = box["width"] / self.page_width
        return box["x"] + x * scale, box["y"] + y * scale

    def hover(self, x, y):
        self.tab.mouse.move(*self.on_screen(x, y))

    def click(self, x, y, **options):
        self.tab.mouse.click(*self.on_screen(x, y), **options)

    def drag(self, start, end, release=True):
        self.hover(*start)
        self.tab.mouse.down()
        self.tab.mouse.move(*self.on_screen(*end), steps=2)
        if release:
            self.tab.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)

    def add(self, x, y, key):
        self.hover(x, y)
        self.press(key)

    def button(self, name):
        return self.tab.get_by_role("button", name=name, exact=True)

    def rects(self, selector):
        """Where the matching elements are drawn, in page coordinates."""
        script = """(boxes, width) => boxes.map((box) => {
            const plane = box.closest(".mob-plane").getBoundingClientRect(), own = box.getBoundingClientRect();
            return [own.x - plane.x, own.y - plane.y, own.width, own.height]
                .map((length) => Math.round(length * width / plane.width));
        })"""
        return [tuple(rect) for rect in self.tab.locator(selector).evaluate_all(script, self.page_width)]

    @property
    def highlight(self):
        return next(iter(self.rects(".mob-highlight:not([hidden])")), None)

    @property
    def blocks(self):
        """The core's blocks, as `(x, y, width, height, label)`."""
        blocks = self.tab.evaluate("editor.blocks")
        return [(block["x"], block["y"], block["width"], block["height"], block["label"]) for block in blocks]

    @property
    def states(self):
        return self.tab.locator(".mob-block").evaluate_all("boxes => boxes.map((box) => box.dataset.state)")
