"""A vote as choices for a reviewer: the variants of each block, and the segmentation that some of them make."""

from collections.abc import Sequence

import numpy as np

from pageseg.box_pairs import near_each
from pageseg.boxes import Edges, areas, shared_areas
from pageseg.consensus.box_relations import Flags, are_rivals, lies_mostly_in, overlap_deeply
from pageseg.consensus.overlap_trim import free_parts
from pageseg.consensus.tree_build import build_tree, reading_order
from pageseg.consensus.weighted.page_vote import Variant
from pageseg.errors import InputError
from pageseg.geometry import Block, edges_of
from pageseg.nesting import lies_in


def by_place(variants: Sequence[Variant], *, nested: bool = False) -> list[list[Variant]]:
    """In reading order. A kept variant leads a place, and any other joins the rival leader that it is most like."""
    ordered = sorted(variants, key=lambda variant: not variant.is_kept)
    edges, leads = edges_of(variant.block for variant in ordered), np.zeros(len(ordered), dtype=np.bool_)
    places: dict[int, list[Variant]] = {}
    for index, (variant, near) in enumerate(zip(ordered, near_each(edges, edges), strict=True)):
        leaders = near[leads[near]]
        own, others = edges[index], edges[leaders]
        shared = shared_areas(own, others)
        likeness = shared / (areas(others) + variant.block.area - shared) * are_rivals(own, others, nested=nested)
        if variant.is_kept or not likeness.any():
            places[index], leads[index] = [variant], True
        else:
            places[leaders[likeness.argmax()]].append(variant)
    return sorted(places.values(), key=lambda place: reading_order(place[0].block))


def assemble(chosen: dict[str, Block], *, nested: bool = False) -> list[Block]:
    """From blocks by name. Slight overlaps are trimmed off the larger block, and a deep one is refused.

    With `nested`, a block that lies mostly in another is fitted into it.
    """
    names, blocks = list(chosen), list(chosen.values())
    edges = edges_of(blocks)
    for index, near in enumerate(near_each(edges, edges)):
        earlier = near[near < index]
        own, others = edges[index], edges[earlier]
        clashes = overlap_deeply(own, others)
        if nested:
            clashes &= ~(_fits_in(own, others) | _fits_in(others, own))
        if clashes.any():
            raise Clash(names[earlier[clashes.argmax()]], names[index])
    by_size = sorted(blocks, key=lambda block: block.area)
    kept = build_tree(by_size, [{}] * len(by_size)) if nested else free_parts(by_size)
    return sorted(kept.values(), key=reading_order)


class Clash(InputError):
    def __init__(self, first: str, second: str) -> None:
        super().__init__(f"{first} and {second} cover the same part of the page. Choose one of them.")
        self.first, self.second = first, second


def _fits_in(inner: Edges, outer: Edges) -> Flags:
    """Without what sticks out, it is still another box."""
    cut = np.concatenate((np.maximum(inner, outer)[..., :2], np.minimum(inner, outer)[..., 2:]), axis=-1)
    return lies_mostly_in(inner, outer) & lies_in(cut, outer)
