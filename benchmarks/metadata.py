"""Title, author and date against trafilatura, on the pages of `main-content`, and what they cost."""

import gzip
import json
import re
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean
from typing import Any

import trafilatura

from benchmarks.reporting import data_folder, report
from pageseg.addresses import site_of
from pageseg.dom.parser import parse_html
from pageseg.files.html_text import decode_html
from pageseg.mining.main_text.metadata import read_metadata
from pageseg.mining.outline.readers import outline_of_tree

TARGETS = {"title": 0.85, "author": 0.72, "date": 0.88}
TIMED_EVERY = 5


@dataclass(frozen=True)
class Result:
    gold: dict[str, Any]
    found: dict[str, dict[str, str | None]]
    """Each extractor's value of each field."""

    @property
    def is_held_out(self) -> bool:
        """The rules were written with the other half of the sites at hand."""
        return zlib.crc32(site_of(self.gold["url"]).encode()) % 2 == 1


def words(text: str | None) -> list[str]:
    return re.findall(r"\w+", (text or "").lower())


def results(nanoseconds: Counter[str]) -> Iterator[Result]:
    for number, file in enumerate(sorted(data_folder("main-content").glob("*.json"))):
        gold = json.loads(file.read_bytes())
        html = decode_html(gzip.decompress(file.with_suffix(".html.gz").read_bytes()))
        tree = parse_html(html)
        outline = outline_of_tree(tree, gold["url"])
        started = time.process_time_ns()
        ours = read_metadata(tree, outline)
        between = time.process_time_ns()
        if number % TIMED_EVERY == TIMED_EVERY - 1:
            trafilatura.extract(html, include_comments=False)
            nanoseconds.update(MoB=between - started, trafilatura=time.process_time_ns() - between)
        found = {"MoB": ours, "trafilatura": trafilatura.extract_metadata(html, default_url=gold["url"])}
        yield Result(gold, {name: {field: getattr(each, field) for field in TARGETS} for name, each in found.items()})


def compare(title: str, pages: list[Result]) -> None:
    articles = [page for page in pages if page.gold["type"] == "article"]
    for field, target in TARGETS.items():
        known = [page for page in articles if page.gold[field]]
        unknown = [page for page in pages if not page.gold[field]]
        print(f"{title}: {len(known)} articles have their {field}, and {len(unknown)} pages of any type have none")
        for name in ("MoB", "trafilatura"):
            right = [words(page.found[name][field]) == words(page.gold[field]) for page in known]
            wrong = sum(bool(page.found[name][field]) for page in known) - sum(right)
            report(f"    {name}: right", mean(right), at_least=target if name == "MoB" else None)
            report(f"    {name}: another value", wrong / len(known))
            if unknown:
                report(f"    {name}: a value where there is none", mean(bool(p.found[name][field]) for p in unknown))


def main() -> None:
    nanoseconds: Counter[str] = Counter()
    pages = list(results(nanoseconds))
    compare("Held-out sites", [page for page in pages if page.is_held_out])
    compare("All sites", pages)
    share = 100 * nanoseconds["MoB"] / nanoseconds["trafilatura"]
    report("CPU for the metadata, against trafilatura.extract", share, "%")


if __name__ == "__main__":
    main()
