"""Main text against trafilatura: word F1 and pages per CPU second, on the news pages and on documentation."""

import random
import re
import time
from collections import Counter
from collections.abc import Callable
from statistics import mean

import trafilatura

from benchmarks.real_sites import Article, documentation_sites, news_sites
from benchmarks.reporting import report
from pageseg.files.page_read import FilePage
from pageseg.mining.main_text.extract import Options
from pageseg.mining.site_templates.batch import PageSet

Extractor = Callable[[list[bytes]], list[str]]


def word_f1(text: str, gold: str) -> float:
    """An empty text scores 1 where none is wanted."""
    found, wanted = (Counter(re.findall(r"\w+", each.lower())) for each in (text, gold))
    size = found.total() + wanted.total()
    return 2 * (found & wanted).total() / size if size else 1


def by_mob(pages: list[bytes], method: str = "regions") -> list[str]:
    with PageSet(Options(method=method), jobs=1) as page_set:
        page_set.read([FilePage(str(number), page) for number, page in enumerate(pages)], print).learn()
        return [page.text for page in page_set.strip()]


EXTRACTORS: dict[str, Extractor] = {
    "trafilatura": lambda pages: [trafilatura.extract(page, include_comments=False) or "" for page in pages],
    "regions": by_mob,
    "regions, each page alone": lambda pages: [by_mob([page])[0] for page in pages],
    "chunks": lambda pages: by_mob(pages, "chunks"),
}


def speeds(pages: list[bytes], rounds: int) -> dict[str, float]:
    """The best of some rounds. The two take turns, so that a busy spell of the machine slows both."""
    best = dict.fromkeys(("trafilatura", "regions"), 0.0)
    for name in list(best) * rounds:
        started = time.process_time()
        EXTRACTORS[name](pages)
        best[name] = max(best[name], len(pages) / (time.process_time() - started))
    return best


def compare(title: str, sites: dict[str, list[Article]], rounds: int, least_f1: float | None = None) -> None:
    """Front pages are stripped with the others, but not scored: their teasers are not in the gold."""
    mix = [(site, article) for site, articles in sites.items() for article in articles]
    random.Random(0).shuffle(mix)
    pages = [article.html.encode() for _, article in mix]
    for name, extract in EXTRACTORS.items():
        texts = zip(mix, extract(pages), strict=True)
        scored = [(site, word_f1(text, gold.text)) for (site, gold), text in texts if gold.text.strip()]
        by_site = {site: mean(score for each, score in scored if each == site) for site in sites}
        f1 = round(mean(by_site.values()), 3)
        report(f"{title}, {name}: mean word F1", f1, at_least=least_f1 if name == "regions" else None)
        print("    " + ", ".join(f"{site} {score:.3f}" for site, score in by_site.items()))
    speed = speeds(pages, rounds)
    for name in speed:
        report(f"{title}, {name}: speed", speed[name], "pages/s")
    report(f"{title}: speed against trafilatura's", speed["regions"] / speed["trafilatura"], "times", at_least=3)


def main() -> None:
    compare("News", news_sites(), rounds=7, least_f1=0.991)
    if sites := documentation_sites(pages=15):
        compare("Documentation", sites, rounds=2)


if __name__ == "__main__":
    main()
