"""Generated shops, each laying out its made-up products in another way."""

import random

from tests.support.shops import book_styles, camera_styles, crowded_styles, held_out_styles, trade_styles
from tests.support.shops.catalogue import make_book, make_camera


def _named(book_styles, camera_styles):
    kinds = (("book", book_styles, make_book), ("camera", camera_styles, make_camera))
    return {f"{kind}-{style.__name__}": (style, make) for kind, styles, make in kinds for style in styles}


TUNED_ON = _named(
    (*book_styles.STYLES, *crowded_styles.BOOK_STYLES, *trade_styles.BOOK_STYLES),
    (*camera_styles.STYLES, *crowded_styles.CAMERA_STYLES, *trade_styles.CAMERA_STYLES),
)
HELD_OUT = _named(held_out_styles.BOOK_STYLES, held_out_styles.CAMERA_STYLES)
STYLES = TUNED_ON | HELD_OUT


def shop(name, pages=20, seed=0):
    """Pairs of a page's HTML and its true values. A value that the page lacks is None."""
    style, make = STYLES[name]
    chance = random.Random(f"{name} {seed}")
    products = [make(chance) for _ in range(pages)]
    return [(style(product, chance), product.truth()) for product in products]
