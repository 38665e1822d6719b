"""Pages to segment. Each part has a colour of its own, so that a screenshot shows where it lies."""

import io

import numpy as np
from PIL import Image

COLOURS = {"header": "#cce0ff", "nav": "#ffe2a8", "article": "#f4fff0", "aside": "#f8d8ec", "footer": "#d8d0f8"}
KEYS = {"header": "h", "nav": "n", "article": "a", "aside": "i", "footer": "f"}
_WORDS = "The river rose through the night and the town carried its chairs upstairs. "


def news_page(date="Monday 1 June", advert="<b>Buy boots</b>", paragraphs=6, style="", extra=""):
    """Fluid: every part's width, and the article's height, depend on the window."""
    colours = "".join(f"{tag} {{ background: {colour} }}" for tag, colour in COLOURS.items())
    text = "".join(f"<p>{number}. {_WORDS * 8}</p>" for number in range(paragraphs))
    return f"""<!doctype html><html lang="en"><title>River news</title>
<style>body {{ margin: 0; font: 18px/27px sans-serif }} header, nav, article, aside, footer {{ padding: 20px }}
main {{ display: grid; grid-template-columns: 3fr 1fr; margin: 20px 4%; gap: 20px }} {colours} {style}</style>
<header><h1>River news</h1><time>{date}</time></header>
<nav><a href="/world">World</a> <a href="/sport">Sport</a></nav>
<main><article><h2>The flood</h2>{text}</article><aside><h2>More</h2><div class="advert">{advert}</div></aside></main>
<footer><p>Written for a test.</p></footer>{extra}"""


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(np.int16)


def painted_box(pixels, colour):
    """The x, y, width and height of the rows and columns that have a run of that colour."""
    is_colour = (np.abs(pixels - np.array(list(bytes.fromhex(colour[1:])), dtype=np.int16)) <= 1).all(axis=2)
    rows, columns = (np.flatnonzero(is_colour.sum(axis=axis) >= 15) for axis in (1, 0))
    assert rows.size, f"{colour} is not in the screenshot"
    return [int(side) for side in (columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0])]


def box_of_block(block):
    return [block[side] for side in ("x", "y", "width", "height")]


def edge_error(a, b):
    """How far apart two boxes' edges are, at most."""
    return max(abs(p - q) for i in (0, 1) for p, q in ((a[i], b[i]), (a[i] + a[i + 2], b[i] + b[i + 2])))
