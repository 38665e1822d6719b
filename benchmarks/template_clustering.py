"""Clustering by template: the three methods on a mix of real sites, and `lsh` on up to 50,000 pages."""

import random
import time
import tracemalloc
from collections import Counter
from collections.abc import Sequence
from math import comb

import numpy as np

from benchmarks.real_sites import documentation_files
from benchmarks.reporting import data_folder, report
from pageseg.files.page_read import read_pages
from pageseg.mining.clustering import METHODS, PagePaths, cluster_pages, paths_of
from pageseg.mining.outline import outline_of_html

PAGES_A_SITE = 200


def real_mix() -> list[tuple[str, PagePaths]]:
    """Paths alone: the addresses and titles, which would tell the sites apart, are withheld."""
    sites = {name: [str(file) for file in files] for name, files in documentation_files().items()}
    for folder in [*data_folder("articles").iterdir(), *data_folder("products").iterdir()]:
        sites[folder.name] = [page.file for page in read_pages([folder], print)]
    mix = [
        (site, PagePaths(paths_of(outline_of_html(page.text())).paths))
        for site, files in sorted(sites.items())
        for page in read_pages(files[:PAGES_A_SITE], print)
    ]
    random.Random(0).shuffle(mix)
    return mix


def report_quality(name: str, sites: Sequence[object], clusters: Sequence[int]) -> None:
    cells = Counter(zip(clusters, sites, strict=True))
    mixed = sum(count > 1 for count in Counter(cluster for cluster, _ in cells).values())
    together = sum(comb(count, 2) for count in cells.values())
    report(f"{name}: clusters that mix sites, of {len(set(clusters))}", mixed, at_most=0)
    report(
        f"{name}: share of a site's pairs kept together", together / sum(comb(n, 2) for n in Counter(sites).values())
    )


def measure(name: str, mix: Sequence[tuple[str, PagePaths]], method: str) -> None:
    pages = [page for _, page in mix]
    started = time.process_time()
    clusters = cluster_pages(pages, method)
    report(f"{name}: CPU time", time.process_time() - started, "s")
    tracemalloc.start()
    cluster_pages(pages, method)
    report(f"{name}: peak memory", tracemalloc.get_traced_memory()[1] / 2**20, "MiB")
    tracemalloc.stop()
    report_quality(name, [site for site, _ in mix], clusters)


def varied(mix: Sequence[tuple[str, PagePaths]], count: int) -> list[tuple[str, PagePaths]]:
    """Pages generated from the real ones, each with a tenth of its paths replaced, so that no two are alike."""
    chance = np.random.default_rng(0)
    pages = []
    for number in range(count):
        site, page = mix[number % len(mix)]
        new = chance.integers(2**32, size=len(page.paths), dtype=np.uint32)
        pages.append((site, PagePaths(np.unique(np.where(chance.random(len(new)) < 0.1, new, page.paths)))))
    return pages


def main() -> None:
    mix = real_mix()
    print(f"{len(mix)} real pages of {len({site for site, _ in mix})} sites")
    for method in METHODS:
        measure(f"{method}, real pages", mix, method)
    for method in METHODS:
        measure(f"{method}, 2,000 varied pages", varied(mix, 2_000), method)
    for count in (12_500, 25_000, 50_000):
        measure(f"lsh, {count:,} varied pages", varied(mix, count), "lsh")


if __name__ == "__main__":
    main()
