"""Telling list pages from others, and reading their items with product.yaml, on real pages of 2025 and 2026.

The sites are split in two by a hash of their host. The rules were designed on one half, and `--half held-out`
measures the other, whose missed lists have since served to correct them.
No items are labelled: an item counts as confirmed where the page's main text has its name.
"""

import argparse
import gzip
import json
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.reporting import ROOT, data_folder, report
from pageseg.addresses import host_of
from pageseg.files.html_text import decode_html
from pageseg.mining.acquisition import Acquirer, Document, read_ontology
from pageseg.mining.acquisition.item_document import item_documents
from pageseg.mining.acquisition.phrase_sets import Phrases
from pageseg.mining.acquisition.values import words_of
from pageseg.money import PRICE

_LISTS = ("collection", "listing")
_LEAST_PRICES = 4


def _page(label: Path, url: str) -> Document:
    return Document(decode_html(gzip.decompress(label.with_suffix(".html.gz").read_bytes())), url=url)


def pages(half: str) -> Iterator[tuple[str, Document, str]]:
    """Each one's type, and its main text where that is known. The other data sets belong to the designed half."""
    for file in sorted(data_folder("main-content").glob("*.json")):
        label = json.loads(file.read_bytes())
        if zlib.crc32(host_of(label["url"]).encode()) % 2 == (half == "held-out"):
            yield label["type"], _page(file, label["url"]), label["text"]
    if half == "design":
        for file in sorted(data_folder("offers").glob("*.json")):
            yield "offers", _page(file, json.loads(file.read_bytes())["url"]), ""
        for file in sorted(data_folder("products").glob("*/*.html")):
            yield "products", Document(decode_html(file.read_bytes())), ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=("design", "held-out"), default="held-out")
    ontology = read_ontology((ROOT / "examples/ontologies/product.yaml").read_bytes())
    acquirer, asides = Acquirer(ontology), Phrases(ontology.asides)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    deciding = []
    for kind, document, text in pages(parser.parse_args().half):
        _ = document.text
        start = time.process_time()
        is_list = bool(item_documents(document, asides))
        deciding += [time.process_time() - start] if kind in ("product", "offers") else []
        is_priced = kind in _LISTS and len(PRICE.findall(text)) >= _LEAST_PRICES
        results = list(acquirer.acquire([document])) if is_list and kind in _LISTS else []
        main_text = " ".join(words_of(text))
        names = [" ".join(words_of(str(result.data["name"]))) for result in results if "name" in result.data]
        for group in [kind, *["priced list"] * is_priced]:
            counts[group].update(pages=1, lists=is_list, noted=bool(document.unread_cards), items=len(results))
            counts[group].update(confirmed=sum(name in main_text for name in names))
            counts[group].update(priced=sum("price" in result.data for result in results))
    for kind, count in sorted(counts.items()):
        if kind in (*_LISTS, "priced list"):
            report(f"{kind}: recognised, of {count['pages']} pages", count["lists"])
            report(f"{kind}: items", count["items"])
            report(f"{kind}: share of items that the main text names", count["confirmed"] / max(1, count["items"]))
            report(f"{kind}: share of items with a price", count["priced"] / max(1, count["items"]))
        else:
            report(f"{kind}: one row, of {count['pages']} pages", count["pages"] - count["lists"])
        report(f"{kind}: one row with a note on its cards", count["noted"])
    report("CPU time to find that a product's page is no list", 1000 * sum(deciding) / len(deciding), "ms")


if __name__ == "__main__":
    main()
