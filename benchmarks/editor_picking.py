"""How many human blocks can be picked by hovering and widening, and how many inputs ten labelled blocks take."""

import json
import statistics
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.reporting import data_folder, report
from pageseg.chromium import launch_options
from pageseg.formats import layout_json, webis_nodes
from tests.support.editor import layout_of, open_core

# Sends the events of a mouse and of the up arrow to the editor, and reads the highlight that it draws.
_LEAST_WIDENINGS = """(blocks) => blocks.map((block) => {
    const plane = document.querySelector(".mob-plane"), highlight = document.querySelector(".mob-highlight");
    const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
    const edges = ({ x, y, width, height }) => [x, y, x + width, y + height];
    const page = plane.getBoundingClientRect(), scale = page.width / surface.size().width;
    let least = null;
    for (const across of [0.5, 0.1, 0.9]) for (const down of [0.5, 0.1, 0.9]) {
        press("Escape");
        const clientX = Math.round(page.x + (block.x + block.width * across) * scale);
        const clientY = Math.round(page.y + (block.y + block.height * down) * scale);
        plane.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
        for (let steps = 0, before = ""; !highlight.hidden && before !== highlight.style.cssText; steps++) {
            if (least !== null && steps >= least) break;
            const drawn = edges(highlight.getBoundingClientRect())
                .map((edge, side) => Math.round((edge - (side % 2 ? page.y : page.x)) / scale));
            if (edges(block).every((edge, side) => Math.abs(edge - drawn[side]) <= 2)) least = steps;
            before = highlight.style.cssText;
            press("ArrowUp");
        }
    }
    return least;
})"""


def least_widenings(tab: Page, folder: Path) -> list[int | None]:
    """For each human block, the fewest presses from any of nine points in it, or None where it is never reached."""
    page: dict[str, Any] = json.loads((folder / "blocks.json").read_text(encoding="utf-8"))
    layout = webis_nodes.read((folder / "nodes.csv").read_bytes(), None, page["width"], page["height"])
    open_core(tab, {"width": layout.width, "height": layout.height, "layout": layout_json.to_json(layout)})
    return tab.evaluate(_LEAST_WIDENINGS, page["blocks"])


def inputs_for_ten_blocks(tab: Page) -> int:
    layout = layout_of(1000, 600, *(("SECTION", 0, top, 1000, 60) for top in range(0, 600, 60)))
    # With no preferences the first visit's tour is open, and must cost nothing.
    editor = open_core(tab, {"width": 1000, "height": 600, "layout": layout}, preferences={})
    tab.evaluate("""() => {
        window.inputs = 0;
        for (const type of ["keydown", "pointerdown", "wheel"]) addEventListener(type, () => inputs++, true);
    }""")
    for row, key in enumerate("hnassssasf"):
        editor.add(200, row * 60 + 30, key)
    editor.button("Send").click()
    tab.wait_for_function("sent[0]?.blocks.filter((block) => block.label).length === 10")
    return tab.evaluate("inputs")


def main() -> None:
    with sync_playwright() as playwright, playwright.chromium.launch(**launch_options()) as browser:
        tab = browser.new_page(viewport={"width": 1366, "height": 768})
        report("Clicks and key presses to send ten labelled blocks", inputs_for_ten_blocks(tab), at_most=11)
        folders = sorted(path.parent for path in data_folder("segmentation").glob("*/blocks.json"))
        widenings = [count for folder in folders for count in least_widenings(tab, folder)]
    picked = [count for count in widenings if count is not None]
    share = 100 * len(picked) / len(widenings)
    report(f"Human blocks that can be picked to 2 px, of {len(widenings):,}", share, "%", at_least=95)
    report("Of those, picked with no widening", 100 * picked.count(0) / len(picked), "%")
    report("Widenings for a block, mean", statistics.mean(picked))


if __name__ == "__main__":
    main()
