"""Main text and page type on today's pages of seven types, cross-validated by site, beside trafilatura."""

import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean
from typing import NamedTuple

import trafilatura

from benchmarks.main_text import word_f1
from benchmarks.reporting import data_folder, report
from pageseg import FilePage, extract
from pageseg.mining.main_text.learned.model import PAGE_TYPES, TextModel
from pageseg.mining.main_text.learned.model_train import train_text_model
from pageseg.mining.main_text.learned.text_folder import TextPage, example_of, read_text_folder
from pageseg.mining.site_templates.batch import strip_pages

FOLDS = 5
UNSEEN_FOLD = 0
"""The model was designed without these sites."""
TIMED_EVERY = 3
BY_TRAFILATURA = partial(trafilatura.extract, include_comments=False)


class Result(NamedTuple):
    page: TextPage
    found_type: str | None
    scores: dict[str, float]


def fold_of(page: TextPage) -> int:
    return zlib.crc32(b"h" + page.site.encode()) % FOLDS


def results(pages: list[TextPage], model: TextModel) -> Iterator[Result]:
    files = [FilePage(str(page.file), page.html.encode("utf-8-sig")) for page in pages]
    for page, stripped in zip(pages, strip_pages(files, print, jobs=1, model=model), strict=True):
        alone = extract(page.html, model=model)
        texts = {"extract": alone.text, "strip": stripped.text, "trafilatura": BY_TRAFILATURA(page.html) or ""}
        yield Result(page, alone.type, {name: word_f1(text, page.text) for name, text in texts.items()})


def compare(title: str, found: list[Result]) -> None:
    print(f"{title}: {len(found)} pages of {len({each.page.site for each in found})} sites")
    by_type = {kind: [each for each in found if each.page.page_type == kind] for kind in PAGE_TYPES}
    for name in found[0].scores:
        target = None if name == "trafilatura" else 0.87
        report(f"  {name}: word F1", mean(each.scores[name] for each in found), at_least=target)
        print("    " + ", ".join(f"{kind} {mean(e.scores[name] for e in of):.3f}" for kind, of in by_type.items()))
        report(f"  {name}: pages under 0.5", sum(each.scores[name] < 0.5 for each in found))
    report("  The type is right", mean(each.found_type == each.page.page_type for each in found))
    print("    " + ", ".join(f"{kind} {mean(e.found_type == kind for e in of):.2f}" for kind, of in by_type.items()))


def compare_times(pages: list[TextPage]) -> None:
    """They take turns on each page, so that a busy spell of the machine slows all."""
    extractors: dict[str, Callable[[str], object]] = {
        "extract": extract,
        "trafilatura": BY_TRAFILATURA,
        "trafilatura with metadata": partial(BY_TRAFILATURA, with_metadata=True),
    }
    nanoseconds: Counter[str] = Counter()
    for run in extractors.values():
        run(pages[0].html)
    for page in pages[1:]:
        for name, run in extractors.items():
            started = time.process_time_ns()
            run(page.html)
            nanoseconds[name] += time.process_time_ns() - started
    for name in extractors:
        report(f"CPU for a page, {name}", nanoseconds[name] / 1e6 / len(pages[1:]), "ms")
    report("CPU against trafilatura's", nanoseconds["extract"] / nanoseconds["trafilatura"], at_most=0.333)


def main() -> None:
    pages = list(read_text_folder(data_folder("main-content"), print))
    compare_times(pages[::TIMED_EVERY])
    examples = [(fold_of(page), example) for page in pages if (example := example_of(page))]
    found: list[Result] = []
    for fold in range(FOLDS):
        model = train_text_model([example for other, example in examples if other != fold])
        found += results([page for page in pages if fold_of(page) == fold], model)
    compare("All sites", found)
    compare("Sites that the design was not chosen on", [each for each in found if fold_of(each.page) == UNSEEN_FOLD])


if __name__ == "__main__":
    main()
