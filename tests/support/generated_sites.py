"""Small generated sites, as HTML and as laid-out snapshots, for the tests of templates and search."""

import random

from pageseg.layout import TEXT, Layout, Node
from pageseg.snapshot import Snapshot

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
MENU = ("Home", "World", "Business", "Culture", "Sport", "Contact")


def prose(seed, words=40):
    """A sentence of invented words, which no other seed shares."""
    chance = random.Random(str(seed))
    return " ".join("".join(chance.choices(_SYLLABLES, k=3)) for _ in range(words)).capitalize() + "."


def story(site, number):
    return [prose((site, number, "headline"), 6).rstrip("."), *(prose((site, number, part)) for part in range(3))]


def site_page(site, number, inside=""):
    """Its parts have names that say nothing, so only their text and the other pages tell what they are."""
    headline, *paragraphs = story(site, number)
    menu = "".join(f'<li><a href="/{name}">{site} {name}</a></li>' for name in MENU)
    related = "".join(f'<li><a href="/{n}">{prose((site, number, "related", n), 9)}</a></li>' for n in range(6))
    return f"""<!doctype html><title>{headline}</title><body class="post-{number}">
        <div class="{site}-a"><ul>{menu}</ul></div>
        <div class="{site}-b">
          <div class="{site}-c"><h1>{headline}</h1>{"".join(f"<p>{each}</p>" for each in paragraphs)}{inside}
            <p>{prose((site, "appeal"), 25)}</p></div>
          <div class="{site}-d"><h3>Elsewhere</h3><ul>{related}</ul></div>
        </div>
        <div class="{site}-e"><p>{prose((site, "terms"), 150)}</p></div>"""


def laid_out(title, paragraphs, screenshot=None, site="daily"):
    """1000 × 2000 px: a menu in the top 200, the story down to 1800, and a notice below."""
    nodes = [Node(0, 0, 1000, 2000, "BODY", "/HTML/BODY[1]", -1)]

    def add(tag, parent, box, text="", **attributes):
        place = 1 + sum(node.parent == parent and node.tag == tag for node in nodes)
        xpath = f"{nodes[parent].xpath}/{tag}[{place}]"
        nodes.append(Node(*box, tag, xpath, parent, attributes=attributes, style={"display": "block"}))
        index = len(nodes) - 1
        if text:
            nodes.append(Node(*box, TEXT, f"{xpath}/text()[1]", index, text, len(text)))
        return index

    menu = add("DIV", 0, (0, 0, 1000, 200), id=f"{site}-a")
    for place, name in enumerate(MENU):
        add("A", add("DIV", menu, (place * 150, 80, 140, 20)), (place * 150, 80, 140, 20), f"{site} {name}", href="/")
    body = add("DIV", 0, (0, 200, 700, 1600), id=f"{site}-b")
    add("H1", body, (20, 220, 660, 40), title)
    for place, paragraph in enumerate(paragraphs):
        add("P", body, (20, 300 + place * 120, 660, 100), paragraph)
    add("P", add("DIV", 0, (0, 1800, 1000, 200), id=f"{site}-c"), (20, 1850, 900, 20), f"The {site} is copyrighted.")
    return Snapshot(
        1000, 2000, title=title, screenshot=screenshot, layout=Layout(1000, 2000, tuple(nodes), title=title)
    )
