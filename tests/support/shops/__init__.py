"""Generated shops, each laying out its made-up products in another way."""

import random

from tests.support.shops import book_styles, camera_styles
from tests.support.shops.catalogue import make_book, make_camera

STYLES = {
    **{f"book-{name}": (style, make_book) for name, style in book_styles.STYLES.items()},
    **{f"camera-{name}": (style, make_camera) for name, style in camera_styles.STYLES.items()},
}


def shop(name, pages=20, seed=0):
    """Pairs of a page's HTML and its true values. A value that the page lacks is None."""
    style, make = STYLES[name]
    chance = random.Random(f"{name} {seed}")
    products = [make(chance) for _ in range(pages)]
    return [(style(product, chance), product.truth()) for product in products]
