"""Whether the diff's advice is right, on generated pairs of versions of the pages in `main-content`.

    python -m benchmarks.diff_advice [PAIRS] [--design] [--cache FOLDER]

Half of the pairs have one change that matters, and the others have one that does not. Each has up to three more that do
not. No edit takes a page twice. Pages are rendered offline without their scripts, and compared as `mob diff` does it.

--design takes the wordings and the sites on which the diff may be tuned: a third of the sites, and those that have a
page in `diff_design_pages.txt`. The figure is that of the other sites, with wordings written without sight of the diff.
It is held out only while nobody tunes the diff on its pairs.
"""

import argparse
import contextlib
import gzip
import hashlib
import itertools
import json
import os
import random
import sys
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.diff_pairs import BACKGROUND, MATTERING, NOISE, Draft, Edit, Unsuited, may_suit, squeezed
from benchmarks.diff_wordings import Wordings
from benchmarks.diff_wordings_design import DESIGN
from benchmarks.diff_wordings_held_out import HELD_OUT
from benchmarks.reporting import data_folder, report
from pageseg.addresses import site_of
from pageseg.capture.options import CaptureError
from pageseg.capture.origins import of_html
from pageseg.formats import layout_json
from pageseg.layout import Layout
from pageseg.sources import Browser, CaptureOptions
from pageseg.uses.diff import diff
from pageseg.uses.regions import page_regions

OFFLINE = CaptureOptions(layout_only=True, guard=None, timeout=120)
MOST_BYTES = 600_000
DESIGN_PAGES = Path(__file__).with_name("diff_design_pages.txt")


@dataclass(frozen=True)
class Pair:
    name: str
    edits: tuple[Edit, ...]
    old: Layout
    new: Layout


def rendered(html: str, browser: Browser, cache: Path) -> Layout:
    file = cache / f"{hashlib.sha256(html.encode(errors='replace')).hexdigest()}.json"
    if not file.exists():
        if (layout := browser.capture(of_html(html, "page.html"), OFFLINE).layout) is None:
            raise Unsuited
        unfinished = file.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(layout_json.write(layout))
        unfinished.replace(file)
    return layout_json.read(file.read_bytes())


def pair_of(file: Path, edit: Edit, wordings: Wordings, browser: Browser, cache: Path) -> Pair:
    facts, chance = json.loads(file.read_bytes()), random.Random(f"{file.stem} {edit.__name__}")
    html = gzip.decompress(file.with_suffix(".html.gz").read_bytes())
    if len(html) > MOST_BYTES or not may_suit(edit, facts["type"], facts["text"] or "", html):
        raise Unsuited
    draft, edits = Draft(html, facts["text"] or "", wordings, chance), [edit]
    edit(draft)
    for noise in chance.sample([each for each in BACKGROUND if each is not edit], chance.randint(0, 3)):
        with contextlib.suppress(Unsuited):
            noise(draft)
            edits.append(noise)
    old, new = (rendered(version, browser, cache) for version in draft.versions())
    shown = ({"", *(squeezed(node.text) for node in layout.nodes)} for layout in (old, new))
    if old.nodes == new.nodes or any(
        squeezed(text) not in texts for text, texts in zip(draft.witness, shown, strict=True)
    ):
        raise Unsuited
    return Pair(file.stem, tuple(edits), old, new)


def pages(for_design: bool) -> list[Path]:
    files = sorted(data_folder("main-content").glob("*.json"))
    sites = {file.stem: site_of(json.loads(file.read_bytes())["url"] or "") for file in files}
    design = {site for site in sites.values() if zlib.crc32(site.encode()) % 3 == 0}
    design |= {sites[name] for name in DESIGN_PAGES.read_text().split()}
    return [file for file in files if (sites[file.stem] in design) == for_design]


def shares(count: int) -> Counter[Edit]:
    """How many of the pairs each edit makes."""
    in_turn = itertools.chain.from_iterable(zip(itertools.cycle(MATTERING), itertools.cycle(NOISE)))
    return Counter(itertools.islice(in_turn, count))


def pairs_of(edit: Edit, files: list[Path], wordings: Wordings, browser: Browser, cache: Path) -> Iterator[Pair]:
    for file in random.Random(edit.__name__).sample(files, len(files)):
        with contextlib.suppress(Unsuited, CaptureError):
            yield pair_of(file, edit, wordings, browser, cache)


def pairs(count: int, for_design: bool, cache: Path) -> Iterator[Pair]:
    files, wordings = pages(for_design), DESIGN if for_design else HELD_OUT
    with Browser() as browser:
        for edit, share in shares(count).items():
            yield from itertools.islice(pairs_of(edit, files, wordings, browser, cache), share)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=int, nargs="?", default=200)
    parser.add_argument("--design", action="store_true")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the rendered pages for the next run")
    asked = parser.parse_args()
    made, wrong, seconds = Counter[Edit](), Counter[Edit](), 0.0
    with tempfile.TemporaryDirectory() as temporary:
        cache = asked.cache or Path(temporary)
        cache.mkdir(parents=True, exist_ok=True)
        for pair in pairs(asked.pairs, asked.design, cache):
            old_blocks, new_blocks = page_regions(pair.old), page_regions(pair.new)
            start = time.process_time()
            result = diff(pair.old, old_blocks, pair.new, new_blocks)
            seconds += time.process_time() - start
            made[pair.edits[0]] += 1
            if result.should_keep() != (pair.edits[0] in MATTERING):
                wrong[pair.edits[0]] += 1
                names = ", ".join(edit.__name__ for edit in pair.edits)
                print(f"wrong: page {pair.name} with {names} has {result.importance:.2f}", file=sys.stderr)
    for sort, edits in (("matters", MATTERING), ("does not matter", NOISE)):
        for edit in edits:
            report(f"{sort}: {edit.__name__.replace('_', ' ')}, of {made[edit]}", wrong[edit], "wrong")
    right = 100 - 100 * wrong.total() / made.total()
    report(f"right advice on {made.total()} generated pairs", right, "%", at_least=95)
    report("a comparison, without rendering and segmenting", seconds / made.total(), "CPU s")


if __name__ == "__main__":
    main()
