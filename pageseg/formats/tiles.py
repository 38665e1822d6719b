"""Tiles: the strips of a tall page, each as wide as the page. Neighbours share a band, by which blocks are joined."""

from dataclasses import dataclass

from pageseg.errors import InputError
from pageseg.translation import gettext as _

LEAST_HEIGHT, MOST_HEIGHT = 256, 9999
MOST_TILES = 999
_SHARED_PART = 8


@dataclass(frozen=True)
class Tile:
    full_height: int
    """That of every tile of its page but the last."""
    number: int
    """From 1, at the page's top."""
    top: int
    height: int

    @property
    def bottom(self) -> int:
        return self.top + self.height


def check_tile_height(height: int) -> None:
    if not LEAST_HEIGHT <= height <= MOST_HEIGHT:
        message = _("A tile cannot be %(height)s px high. Give a height from %(least)s to %(most)s, such as 1280.")
        raise InputError(message % {"height": height, "least": LEAST_HEIGHT, "most": MOST_HEIGHT})


def tiles_of(page_height: int, full_height: int) -> list[Tile]:
    """None for a page that fits into one."""
    check_tile_height(full_height)
    if page_height <= full_height:
        return []
    shared = full_height // _SHARED_PART
    tops = range(0, page_height - shared, full_height - shared)
    if len(tops) > MOST_TILES:
        raise InputError(_("A page would have over %(most)s tiles. Give higher tiles.") % {"most": MOST_TILES})
    return [Tile(full_height, number, top, min(full_height, page_height - top)) for number, top in enumerate(tops, 1)]
