"""The processor time that each segmenter takes, given the layout: on real pages, and as the nodes grow."""

import dataclasses
import time
from statistics import median

from benchmarks.reporting import report
from benchmarks.segmenter_corpus import annotated_pages, landmark_pages
from pageseg.layout import Layout
from pageseg.segmenters import segment
from tests.support.drawn_pages import deep_page, wide_page

ALGORITHMS = ("vips", "bom", "mob")


def milliseconds(layout: Layout, algorithm: str, granularity: int = 3) -> float:
    """On a copy, because a layout keeps the arrays that it has made."""
    fresh = dataclasses.replace(layout)
    start = time.process_time()
    segment(fresh, algorithm, granularity)
    return 1000 * (time.process_time() - start)


def main() -> None:
    layouts = [page.rendered for page in annotated_pages()]
    for algorithm in ALGORITHMS:
        segment(layouts[0], algorithm)
        for granularity in (3, 8):
            times = [milliseconds(layout, algorithm, granularity) for layout in layouts]
            report(f"{algorithm}, median page, granularity {granularity}", median(times), "ms", at_most=40)
    layouts = [page.layout for page in landmark_pages()]
    report("mob, median page of `landmarks`", median(milliseconds(each, "mob") for each in layouts), "ms", at_most=40)
    layouts.clear()
    for name, make, size in (("nodes", wide_page, 20_000), ("levels of nesting", deep_page, 200)):
        small, large = make(size), make(10 * size)
        for algorithm in ALGORITHMS:
            before, after = (median(milliseconds(page, algorithm) for _ in range(3)) for page in (small, large))
            report(f"{algorithm}, {10 * size:,} {name}", after, "ms")
            report(f"{algorithm}, {10 * size:,} against {size:,} {name}", after / before, "times", at_most=15)


if __name__ == "__main__":
    main()
