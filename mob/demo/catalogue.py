"""The demo's pages, and the blocks that a careful person would draw on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

FINE, COARSE = 5, 8
PAGES = Path(__file__).parent / "pages"
CAPTURES = Path(__file__).parent / "captures"

Plan = Mapping[str, str]
"""Each block's label, by the ids of the elements that it spans, joined by spaces."""


@dataclass(frozen=True)
class DemoPage:
    name: str
    """Of its HTML file and of its capture folder."""
    url: str
    category: str
    fine: Plan
    coarse: Plan


def _cards(count: int) -> Plan:
    return {f"card-{number}": "section" for number in range(1, count + 1)}


def _page(name: str, url: str, category: str, fine: Plan, coarse: Plan) -> DemoPage:
    fine = {"masthead": "header", "menu": "nav", **fine, "legal": "footer"}
    return DemoPage(name, url, category, fine, {"masthead menu": "header", **coarse, "legal": "footer"})


_LEDGER = "https://ledger.example.org/"
_SIDEBAR = {"popular": "aside", "advert": "ad", "signup": "form"}
_FRONT = ({"story": "article", **_SIDEBAR, **_cards(3)}, {"story": "article", "sidebar": "aside", "more": "section"})
_ARTICLE = (
    {"picture": "media", "story": "article", "comments": "comments", **_SIDEBAR},
    {"picture story": "article", "comments": "comments", "popular signup": "aside"},
)

# Oldest first: the front page's second version comes last, and so leads the collection.
DEMO_PAGES = (
    _page(
        "kitchen",
        "https://kitchen.example.com/soups/roast-squash",
        "Recipes",
        {"story": "article", "picture": "media", "ingredients": "section", "method": "article", "comments": "comments"},
        {"story picture": "section", "ingredients method": "article", "comments": "comments"},
    ),
    _page("ledger-salt-marsh", f"{_LEDGER}news/salt-marsh", "News", *_ARTICLE),
    _page(
        "shop",
        "https://shop.example.net/walking",
        "Shops",
        {"advert": "ad", "filters": "form", **_cards(6), "signup": "form"},
        {"advert": "ad", "filters": "aside", "goods": "section", "signup": "form"},
    ),
    _page("ledger-electric-ferry", f"{_LEDGER}news/electric-ferry", "News", *_ARTICLE),
    _page("ledger-front-1", _LEDGER, "News", *_FRONT),
    _page("ledger-front-2", _LEDGER, "News", *_FRONT),
)
