"""The share of people's blocks that get a size warning, at the granularity that the editor suggests and at others."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.reporting import data_folder, report
from pageseg.chromium import launch_options
from pageseg.formats.data_set_read import read_items
from pageseg.formats.records import PageRecord
from pageseg.geometry import Block
from pageseg.granularity import GRANULARITIES, greatest_blocks
from pageseg.rules import Rules, check
from tests.support.editor import PAGES, serve_files

CAMPAIGN_DEFAULT = 5
_SIZE_WARNINGS = {"granularity_mismatch", "sliver"}
_SUGGEST = """async (works) => {
    const { suggestGranularity } = await import("/static/editor/model/granularity.js");
    return works.map(([blocks, width, height]) => suggestGranularity(blocks, { width, height }));
}"""

Work = tuple[tuple[Block, ...], float, float]
"""Blocks, with their page's width and height."""


def read_works(folders: list[Path], level: str) -> list[Work]:
    pages = (item for folder in folders for item in read_items(folder) if isinstance(item, PageRecord))
    return [
        (tuple(each.blocks), page.snapshot.width, page.snapshot.height)
        for page in pages
        for each in page.segmentations
        if each.name == level
    ]


def warned_percent(works: list[Work], granularities: list[int]) -> float:
    warned = sum(
        warning.code in _SIZE_WARNINGS
        for (blocks, width, height), granularity in zip(works, granularities, strict=True)
        for warning in check(blocks, Rules(width, height, granularity)).warnings
    )
    return 100 * warned / sum(len(blocks) for blocks, *_ in works)


def coarsest_allowing(count: int) -> int:
    return max(level for level in GRANULARITIES if count <= (greatest_blocks(level) or count))


def main() -> None:
    folders = sorted(path for path in data_folder("segmentation").iterdir() if path.is_dir())
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as browser:
        tab = browser.new_page()
        serve_files(tab)
        tab.goto(f"{PAGES}/live.css")
        # The rule's constants were chosen on the first half alone.
        for half, part in (("Design", folders[::2]), ("Held-out", folders[1::2])):
            for level in ("coarse", "fine"):
                works = read_works(part, level)
                plain = [([block.to_json() for block in blocks], *size) for blocks, *size in works]
                print(f"{half} half, {level}: {sum(len(each[0]) for each in works)} blocks on {len(works)} pages")
                suggested = tab.evaluate(_SUGGEST, plain)
                report("  at the suggested granularity", warned_percent(works, suggested), "%", at_most=10)
                report("  at a campaign's default", warned_percent(works, [CAMPAIGN_DEFAULT] * len(works)), "%")
                coarsest = [coarsest_allowing(len(blocks)) for blocks, *_ in works]
                report("  at the coarsest that allows their number", warned_percent(works, coarsest), "%")


if __name__ == "__main__":
    main()
