"""The shipped model on pages as they are built today, in a real browser."""

from itertools import pairwise

import pytest

from pageseg.content import block_content
from pageseg.segmenters import segment_tree
from pageseg.sources import Browser, load_source
from tests.support.card_grids import GRIDS, shop_page
from tests.support.generated_sites import prose

pytestmark = [pytest.mark.browser, pytest.mark.sweep]

MENU = "".join(f"<a href='/{name}' style='margin: 12px'>{name}</a>" for name in ("Home", "About", "Blog", "Contact"))


def framed(content):
    """No element or role names a landmark."""
    return f"""<!doctype html><meta charset="utf-8"><body style="margin: 0; font: 16px/24px sans-serif">
<div class="site-header" style="display: flex; justify-content: space-between; padding: 24px; background: #def">
<b style="font-size: 28px">Quay Notes</b><div class="main-menu">{MENU}</div></div>{content}
<div class="site-footer" style="padding: 24px; background: #ddd"><p>© 2026 Quay Notes. All rights reserved.</p></div>"""


def post():
    chapters = (
        f"<h2>Chapter {n}</h2>" + "".join(f"<p>{prose(10 * n + k, 70)}</p>" for k in range(4)) for n in range(6)
    )
    widgets = (
        f"<div class='widget'><h3>{title}</h3><ul>{'<li><a href=/2026>Notes from the old pier</a>' * 5}</ul></div>"
        for title in ("Recent Posts", "Archives")
    )
    return framed(
        "<div style='display: flex; gap: 40px; max-width: 1100px; margin: auto'>"
        f"<div class='entry' style='flex: 1'><h1>A walk</h1><p>{prose(99, 70)}</p>{''.join(chapters)}</div>"
        f"<div class='sidebar' style='width: 260px'>{''.join(widgets)}</div></div>"
    )


def products(count, columns):
    cards = (
        f"<div style='border: 1px solid; padding: 12px'><div style='height: 120px; background: #ccc'></div>"
        f"<a href='/p/{n}'>Lamp {n}</a><p>${n}.99</p></div>"
        for n in range(count)
    )
    style = f"display: grid; grid-template-columns: repeat({columns}, 1fr); gap: 16px; padding: 16px"
    return framed(f"<h1>Lamps</h1><div style='{style}'>{''.join(cards)}</div>")


def landing_page():
    def section(n):
        boxes = "".join(
            f"<div style='flex: 1'><h3>Feature {k}</h3><p>{prose(9 * n + k, 20)}</p></div>" for k in range(3)
        )
        inside = f"<div style='display: flex; gap: 30px'>{boxes}</div>" if n % 2 else f"<p>{prose(n, 60)}</p>" * 2
        return f"<section style='padding: 80px 120px'><h2>Reason {n}</h2>{inside}</section>"

    return framed("".join(map(section, range(6))))


@pytest.fixture(scope="module")
def show(tmp_path_factory):
    file = tmp_path_factory.mktemp("pages") / "page.html"

    def show(html, **options):
        file.write_text(html)
        return load_source(file, offline=True, browser=browser, layout_only=True, **options)

    with Browser() as browser:
        yield show


def texts(layout, blocks, label):
    return [block_content(layout, block).text for block in blocks if block.label == label]


@pytest.mark.parametrize(("count", "columns", "device"), [(12, 4, "desktop"), (30, 6, "desktop"), (8, 1, "phone")])
def test_every_card_is_an_item_at_granularity_2(show, count, columns, device):
    layout = show(products(count, columns), device=device).layout
    tree = segment_tree(layout)
    assert texts(layout, tree.cut(2), "item") == [f"Lamp {n} ${n}.99" for n in range(count)]
    (grid,) = {node.parent for node in tree if node.block.label == "item"}
    assert "Lamps" not in block_content(layout, tree.nodes[grid].block).text


@pytest.mark.parametrize("markup", GRIDS)
def test_cards_are_items_however_they_are_marked_up(show, markup):
    layout = show(shop_page(GRIDS[markup])).layout
    items = texts(layout, segment_tree(layout).cut(2), "item")
    assert [sum(f"Lamp {n} " in text for text in items) > 0 for n in range(24)] == [True] * 24
    assert all(text.count("Lamp ") <= 1 for text in items)


def test_tiles_of_one_line_are_items(show):
    tiles = "".join(
        f"<div style='float: left; margin: 8px; width: 300px; height: 120px; background: #eee'>Tile {n}</div>"
        for n in range(12)
    )
    layout = show(framed(f"{tiles}<br style='clear: both'>")).layout
    assert texts(layout, segment_tree(layout).cut(2), "item") == [f"Tile {n}" for n in range(12)]


def test_more_cards_than_granularity_2_allows_are_the_leaves(show):
    layout = show(products(60, 6)).layout
    assert len(texts(layout, segment_tree(layout).cut(0), "item")) == 60


def test_a_post_falls_into_its_chapters_and_its_landmarks_are_found_unmarked(show):
    layout = show(post()).layout
    tree = segment_tree(layout)
    articles = texts(layout, tree.cut(3), "article")
    for n in range(6):
        assert " ".join([f"Chapter {n}", *(prose(10 * n + k, 70) for k in range(4))]) in articles
    assert texts(layout, tree.cut(8), "header") == ["Quay Notes Home About Blog Contact"]
    assert texts(layout, tree.cut(8), "footer") == ["© 2026 Quay Notes. All rights reserved."]
    assert texts(layout, tree.cut(3), "nav") == ["Home About Blog Contact"]
    assert " ".join(texts(layout, tree.cut(3), "aside")).count("old pier") == 10


@pytest.mark.parametrize(
    "opening",
    [
        "<h2><a href='#part-{n}'>Chapter {n}</a></h2>",
        "<h2>Chapter {n} <a href='#part-{n}'>#</a></h2>",
        "<h2>Chapter {n}</h2><canvas width=400 height=200></canvas>",
    ],
    ids=["linked to itself", "with a permalink", "with a picture"],
)
def test_chapters_in_elements_of_their_own_are_not_items(show, opening):
    chapters = (
        f"<section id='part-{n}'>{opening.format(n=n)}<p>{prose(n, 70)}</p><p>{prose(9 + n, 70)}</p></section>"
        for n in range(6)
    )
    layout = show(framed(f"<div style='width: 700px; margin: auto'><h1>A walk</h1>{''.join(chapters)}</div>")).layout
    tree = segment_tree(layout)
    assert "item" not in {node.block.label for node in tree}
    assert [text.count("Chapter ") for text in texts(layout, tree.cut(2), "article") if "Chapter " in text] == [1] * 6


def test_a_thread_s_posts_are_items_however_long_they_are(show):
    posts = (
        f"<div class='post'><div><b>{name}</b></div>{f'<p>{prose(n, 60)}</p>' * length}<button>Reply</button></div>"
        for n, (name, length) in enumerate([("Ann", 6), ("Bo", 1), ("Cy", 2), ("Di", 9), ("Ed", 1), ("Flo", 4)])
    )
    layout = show(framed(f"<div style='width: 900px; margin: auto'><h1>Tides</h1>{''.join(posts)}</div>")).layout
    items = texts(layout, segment_tree(layout).cut(2), "item")
    assert [text.split()[0] for text in items] == ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def test_a_landing_page_gets_finer_at_each_granularity(show):
    layout = show(landing_page()).layout
    tree = segment_tree(layout)
    assert all(len(tree.cut(finer)) > len(tree.cut(coarser)) for finer, coarser in pairwise((0, 2, 5, 8, 9, 10)))
    assert len(texts(layout, tree.cut(2), "item")) == 9
