"""Whether pages look the same, and keep their text, after `mob html5`. The result is rendered alone, offline."""

import io
import sys
from collections import Counter
from functools import partial

import numpy as np
from PIL import Image

from benchmarks.reporting import data_folder, report
from pageseg.capture.origins import of_html
from pageseg.snapshot import Snapshot
from pageseg.sources import Browser, CaptureOptions, snapshot_of
from pageseg.uses.html5 import migrate
from pageseg.uses.regions import page_regions
from pageseg.uses.render_compare import renders_alike

AS_IT_IS = CaptureOptions(guard=None, hide_cookie_dialogs=False, unroll=False, timeout=180)


def unchanged_share(before: Snapshot, after: Snapshot) -> float:
    """Pixels that only one of them has count as changed."""
    first, second = (
        np.asarray(Image.open(io.BytesIO(page.screenshot or b"")).convert("RGB")) for page in (before, after)
    )
    height, width = np.minimum(first.shape[:2], second.shape[:2])
    same = (first[:height, :width] == second[:height, :width]).all(axis=2).sum()
    return float(same / np.maximum(first.shape[:2], second.shape[:2]).prod())


def words(page: Snapshot) -> Counter[str]:
    """Those outside frames, which a layout holds only where a frame has the page's origin."""
    nodes = page.layout.nodes if page.layout else ()
    return Counter(word for node in nodes if "/IFRAME[" not in node.xpath for word in node.text.split())


def main(names: list[str]) -> None:
    root = data_folder("segmentation")
    shares, losses, doctypes, outcomes = [], 0, 0, Counter[str]()
    with Browser() as browser:
        for file in [root / name / "page.mhtml" for name in names] or sorted(root.glob("*/page.mhtml")):
            before = snapshot_of(file, AS_IT_IS, browser)
            blocks = page_regions(before.layout) if before.layout else ()
            migration = migrate(before, blocks, partial(renders_alike, browser, before.width))
            after = browser.capture(of_html(migration.html, "page.html"), AS_IT_IS)
            lost = (words(before) - words(after)).total()
            shares.append(unchanged_share(before, after))
            losses += lost > 0
            doctypes += migration.has_new_doctype
            outcomes.update(step.outcome for step in migration.steps)
            print(
                f"{file.parent.name}: {shares[-1]:.2%} unchanged, {lost} words lost, {len(migration.html):,} bytes",
                file=sys.stderr,
            )
    report(
        "pages with at least 99% of their pixels unchanged", 100 * np.mean(np.array(shares) >= 0.99), "%", at_least=95
    )
    report("pages that lose text", losses, at_most=0)
    report("pages that end with the HTML5 doctype", 100 * doctypes / len(shares), "%")
    for outcome, count in outcomes.most_common():
        report(f"blocks {outcome}", 100 * count / outcomes.total(), "%")


if __name__ == "__main__":
    main(sys.argv[1:])
