"""A generated shop's pages as captures."""

from tests.support.shops import shop
from tests.support.site import make_capture


def store_shop(collection, name="book-byline_in_heading", pages=5, seed=0):
    """Pairs of a capture and its true values, in the order of their addresses."""
    return [
        (make_capture(collection, url=f"https://{name.partition('-')[0]}s.test/{seed}/{number:02}", html=html), truth)
        for number, (html, truth) in enumerate(shop(name, pages, seed))
    ]
