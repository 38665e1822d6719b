"""Accuracy and speed of wrappers on the shops of `products` and generated ones, and the cost of long tables."""

import os
import random
import resource
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from statistics import mean
from typing import Any

from benchmarks.products import Shop, Tokens, generated_groups, read_shops, tokens
from benchmarks.reporting import report
from pageseg.mining.wrappers import UNPLACED, Extractor, MisfitError, learn_wrapper
from pageseg.mining.wrappers.tree import read_tree

FIRST_TEST_PAGE = 10
RARE_ON = 3
"""Text on more pages may be the label of an optional row, which is rightly left out."""
TARGETS = ((10, 0.98), (3, 0.90))
LONG_TABLES = ((20_000, 10), (50_000, 25))
"""Rows, and the CPU seconds that learning may take."""


def cells(data: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each value with its column: a key path, which the items of a list share."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from cells(value, (*path, key))
    elif isinstance(data, list):
        for item in data:
            yield from cells(item, path)
    else:
        yield path, data


def extract(extractor: Extractor, html: str) -> dict[str, Any]:
    try:
        return extractor.extract(html).data
    except MisfitError:
        return {}


def field_accuracies(shop: Shop, records: list[dict[str, Any]]) -> dict[str, float]:
    firsts = [dict(reversed(list(cells(record)))) for record in records]
    columns = [[first.get(path) for first in firsts] for path in set().union(*firsts) if path != (UNPLACED,)]
    return {field: max(shop.accuracy(field, column, FIRST_TEST_PAGE) for column in columns) for field in shop.truth}


def report_text_use(shop: Shop, pages: list[str], records: list[dict[str, Any]]) -> None:
    """Template text is taken to be the pieces of text that all of the shop's pages have."""
    pieces = [read_tree(html).texts() for html in pages]
    template = set.intersection(*map(set, pieces))
    holders = Counter(text for texts in pieces for text in set(texts))
    twice = rare_lost = rare = leaked = unplaced = given = lost = varying = 0
    for texts, record in zip(pieces[FIRST_TEST_PAGE:], records, strict=True):
        values = list(cells(record))
        words = Counter(word for _, value in values for word in tokens(value))
        own_words = Counter(word for text in texts if text not in template for word in tokens(text))
        given += words.total()
        varying += own_words.total()
        twice += (words - Counter(word for text in texts for word in tokens(text))).total()
        lost += (own_words - words).total()
        rare_words = Counter(word for text in texts if holders[text] <= RARE_ON for word in tokens(text))
        rare += rare_words.total()
        rare_lost += (rare_words - words).total()
        leaked += sum(len(tokens(value)) for _, value in values if value in template)
        unplaced += sum(len(tokens(value)) for path, value in values if path == (UNPLACED,))
    report(f"{shop.name}: words given twice", twice, at_most=0)
    report(f"{shop.name}: share of the output that is template text", leaked / given)
    report(f"{shop.name}: share of the output under {UNPLACED}", unplaced / given)
    report(f"{shop.name}: share of the other text taken for template", lost / varying)
    report(f"{shop.name}: the same, of text on at most {RARE_ON} pages", rare_lost / rare)


def by_pieces_of_text(shop: Shop) -> Shop:
    """As in SWDE, a true value is a whole piece of text: here, the shortest on its page that holds the value."""
    pieces = [[tokens(text) for text in read_tree(html).texts()] for html in shop.pages]

    def holders(values: set[Tokens], texts: list[Tokens]) -> set[Tokens]:
        return {
            min((text for text in texts if f" {' '.join(value)} " in f" {' '.join(text)} "), key=len, default=value)
            for value in values
        }

    return replace(shop, truth={field: list(map(holders, values, pieces)) for field, values in shop.truth.items()})


def generated_accuracy(shop: Shop, samples: int) -> float:
    extractor = Extractor(learn_wrapper(shop.pages[:samples]))
    records = [extract(extractor, html) for html in shop.pages[FIRST_TEST_PAGE:]]
    return mean(field_accuracies(by_pieces_of_text(shop), records).values())


def share_of_strangers_that_fit(shops: list[Shop]) -> float:
    """The generated shops share a header and a footer, as the templates of one site do."""
    extractors = [(shop, Extractor(learn_wrapper(shop.pages[:FIRST_TEST_PAGE]))) for shop in shops]
    return mean(
        bool(extract(each, other.pages[0])) for shop, each in extractors for other in shops if other is not shop
    )


def long_table(rows: int, headed: bool) -> str:
    chance = random.Random(rows)
    head = "<tr><th>No.<th>Name<th>Price<th>Date<th>State" * headed
    body = (
        f"<tr><td>{row}<td><a href=/{row}>Part {chance.randrange(10**6)}</a><td>${chance.randrange(10**5) / 100:.2f}"
        f"<td>2024-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}<td>{chance.choice(['New', 'Used', 'Sold'])}"
        for row in range(rows)
    )
    return f"<h1>Parts</h1><table>{head}{''.join(body)}</table>"


def cost_of_table(rows: int, headed: bool) -> tuple[float, float, float, int, int]:
    """For a process of its own, whose peak of memory is then this table's."""
    os.environ["MOB_MAX_NODES"] = str(8 * rows)
    html, start = long_table(rows, headed), time.process_time()
    wrapper = learn_wrapper([html])
    learned = time.process_time()
    records = Extractor(wrapper).extract(html).data[wrapper.rows]
    applying, peak = time.process_time() - learned, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    fields = len({field.name for field in wrapper.root.fields()})
    return learned - start, applying, peak, fields, sum(len(record) == 5 for record in records)


def report_long_tables() -> None:
    for headed in (True, False):
        for rows, seconds in LONG_TABLES:
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                learning, applying, peak, fields, whole = pool.submit(cost_of_table, rows, headed).result()
            name = f"{rows:,} rows of 5 columns, {'with' if headed else 'no'} headings"
            report(f"{name}: learning, CPU", learning, "s", at_most=seconds)
            report(f"{name}: applying, CPU", applying, "s")
            report(f"{name}: peak memory", peak, "MiB")
            report(f"{name}: fields", fields, at_most=5)
            report(f"{name}: share of rows given whole", whole / rows, at_least=1)


def main() -> None:
    report_long_tables()
    for group, generated in generated_groups():
        for samples, target in TARGETS:
            accuracy = mean(generated_accuracy(shop, samples) for shop in generated)
            report(f"{group}: mean accuracy, learned on {samples}", accuracy, at_least=target)
        report(f"{group}: share of each other's pages that fit", share_of_strangers_that_fit(generated), at_most=0)
    shops = list(read_shops())
    for shop in shops:
        pages = shop.pages
        for samples, target in TARGETS:
            start = time.process_time()
            extractor = Extractor(learn_wrapper(pages[:samples]))
            learned = time.process_time()
            records = [extract(extractor, html) for html in pages[FIRST_TEST_PAGE:]]
            applying = (time.process_time() - learned) / len(records)
            accuracies = field_accuracies(shop, records)
            report(f"{shop.name}: accuracy, learned on {samples}", mean(accuracies.values()), at_least=target)
            print("   ", ", ".join(f"{field} {value:.2f}" for field, value in accuracies.items()))
            if samples == 10:
                report(f"{shop.name}: learning, CPU", learned - start, "s", at_most=5)
                report(f"{shop.name}: applying, CPU a page", applying * 1000, "ms", at_most=30)
                report_text_use(shop, pages, records)
                strangers = [html for other in shops if other is not shop for html in other.pages]
                accepted = sum(bool(extract(extractor, html)) for html in strangers)
                report(f"{shop.name}: pages of other shops that fit", accepted, at_most=0)


if __name__ == "__main__":
    main()
