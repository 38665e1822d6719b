"""Whether people's blocks on real pages are carried to the same elements in a window of another width."""

import itertools
import json
import sys
import time
from pathlib import Path

from benchmarks.reporting import data_folder, report
from pageseg.geometry import Block, edges_of
from pageseg.layout import Layout
from pageseg.matching.block_carry import carry_over
from pageseg.matching.structure import pair_nodes
from pageseg.sources import Browser, load_source


def render(page: Path, width: int, browser: Browser) -> Layout:
    layout = load_source(page / "page.mhtml", width=width, browser=browser, layout_only=True).layout
    assert layout is not None
    return layout


def blocks_by_path(layout: Layout) -> dict[str, Block]:
    return {node.xpath: Block(node.x, node.y, node.width, node.height) for node in layout.nodes}


def main() -> None:
    pages = sorted(path.parent for path in data_folder("segmentation").glob("*/page.mhtml"))
    pages = pages[:: int(sys.argv[1]) if sys.argv[1:] else 4]
    with Browser() as browser:
        layouts = [(render(page, 1280, browser), render(page, 1920, browser)) for page in pages]

    started = time.process_time()
    alike = sum(pair_nodes(narrow, wide).is_same_structure for narrow, wide in layouts)
    report("Pairing the nodes of two layouts", (time.process_time() - started) / len(pages) * 1000, "ms CPU")
    report(f"Pages known again at 1280 and 1920 px, of {len(pages)}", 100 * alike / len(pages), "%")
    others = [pair_nodes(a[0], b[1]).is_same_structure for a, b in itertools.pairwise(layouts)]
    report(f"Different pages taken for the same, of {len(others)} pairs", sum(others))

    right = wrong = left = 0
    for page, (narrow, wide) in zip(pages, layouts, strict=True):
        ours, theirs = blocks_by_path(narrow), blocks_by_path(wide)
        paths = {block["xpath"] for block in json.loads((page / "blocks.json").read_bytes())["blocks"]}
        for path in paths & ours.keys() & theirs.keys():
            carried = carry_over([ours[path]], narrow, wide)
            if carried is None:
                left += 1
            elif abs(edges_of(carried) - edges_of([theirs[path]])).max() <= 1:
                right += 1
            else:
                wrong += 1
    total = right + wrong + left
    report(f"Human blocks carried to their own element, of {total}", 100 * right / total, "%")
    report("Carried to another box", 100 * wrong / total, "%")
    report("Not carried, which makes a new version", 100 * left / total, "%")


if __name__ == "__main__":
    main()
