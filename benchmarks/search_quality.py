"""Mean average precision on sites generated from Cranfield, with and without templates and feedback."""

import json
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from playwright.sync_api import sync_playwright

from benchmarks.cranfield import Abstract, abstracts, judged_queries, page_of
from benchmarks.reporting import report
from pageseg.capture.in_page import script
from pageseg.chromium import launch_options
from pageseg.formats import layout_json
from pageseg.layout import Layout
from pageseg.mining.clustering import paths_of
from pageseg.mining.duplicates import terms_of
from pageseg.mining.outline import Outline, outline_of_html, outline_of_layout
from pageseg.mining.search.index import SearchIndex
from pageseg.mining.search.passages import UNITS, SearchPage, passages_of
from pageseg.mining.search.ranked_pages import Search
from pageseg.mining.site_templates import learn_template, own_text
from pageseg.mining.site_templates.page_groups import group_pages
from pageseg.mining.site_templates.template_learn import sample

ABSTRACTS_A_PAGE = 4


def contents(outlines: Sequence[Outline]) -> list[list[int]]:
    grouping = group_pages([paths_of(each) for each in outlines], [terms_of(each) for each in outlines])
    templates = {
        cluster: learn_template([outlines[index] for index in sample(members)])
        for cluster, members in grouping.members.items()
    }
    return [own_text(each, templates[cluster]) for each, cluster in zip(outlines, grouping.clusters, strict=True)]


def mean_average_precision(
    pages: Sequence[SearchPage], groups: Sequence[Sequence[Abstract]], feedback: str | None = None
) -> float:
    """A page is relevant if any of its abstracts is."""

    def load(keys: list[int]) -> dict[int, SearchPage]:
        return {key: pages[key] for key in keys}

    page_with = {paper.number: key for key, group in enumerate(groups) for paper in group}
    precisions = []
    with tempfile.TemporaryDirectory() as folder:
        index = SearchIndex(Path(folder))
        index.follow({"site": "1"}, lambda scope: range(len(pages)), load)
        for query, numbers in judged_queries():
            relevant = {page_with[number] for number in numbers}
            ranking = Search(index, load, query, ["site"], feedback=feedback).ranking(1000)
            ranks = [rank for rank, (key, _) in enumerate(ranking, 1) if key in relevant]
            precisions.append(sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant))
    return mean(precisions)


def one_abstract_a_page(papers: list[Abstract]) -> None:
    chance, groups = random.Random(0), [[paper] for paper in papers]
    outlines = [outline_of_html(page_of(group, papers, chance)) for group in groups]
    whole = [SearchPage(each.title, passages_of(each, range(len(each.chunks)))) for each in outlines]
    report("MAP with the template left in", mean_average_precision(whole, groups))
    pages = [
        SearchPage(each.title, passages_of(each, kept)) for each, kept in zip(outlines, contents(outlines), strict=True)
    ]
    plain = mean_average_precision(pages, groups)
    report("MAP after template removal", plain, at_least=0.29)
    expanded = mean_average_precision(pages, groups, "vips")
    report("MAP with feedback", expanded)
    report("Gain from feedback", 100 * (expanded / plain - 1), "%", at_least=10)


def rendered(pages: list[str]) -> list[Layout]:
    """In one tab. The pages load nothing, so a whole capture of each would only take longer."""
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(**launch_options()).new_page(viewport={"width": 1366, "height": 768})
        tab.set_content("<!doctype html>")
        tab.add_script_tag(content=script("page-tree", "clipping", "layout-reader"))
        read = "html => { document.documentElement.innerHTML = html; return JSON.stringify(readLayout().layout) }"
        return [layout_json.from_json(json.loads(tab.evaluate(read, page))) for page in pages]


def several_abstracts_a_page(papers: list[Abstract]) -> None:
    chance = random.Random(0)
    shuffled = chance.sample(papers, len(papers))
    groups = [shuffled[start : start + ABSTRACTS_A_PAGE] for start in range(0, len(papers), ABSTRACTS_A_PAGE)]
    layouts = rendered([page_of(group, papers, chance) for group in groups])
    outlines = [outline_of_layout(layout) for layout in layouts]
    pages = []
    for layout, outline, kept in zip(layouts, outlines, contents(outlines), strict=True):
        pages.append(SearchPage(outline.title, passages_of(outline, kept, layout)))
    for unit in (None, *UNITS):
        name = f"MAP, {ABSTRACTS_A_PAGE} abstracts a page, feedback from {unit or 'nothing'}"
        report(name, mean_average_precision(pages, groups, unit))


def main() -> None:
    papers = abstracts()
    one_abstract_a_page(papers)
    several_abstracts_a_page(papers)


if __name__ == "__main__":
    main()
