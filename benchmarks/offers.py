"""F1 and speed of `product.yaml` on the product pages of Zyte's benchmark, given alone and all in one call.

A brand is compared by its letters and digits. A currency is labelled by its sign, on most pages that have a price:
the code must be one that the sign stands for, so this does not test which dollar it is. Names have no labels.

Every third shop, in alphabetical order, is held out. The three with the most pages are not among those.
"""

import gzip
import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from benchmarks.reporting import ROOT, data_folder, report
from pageseg.files.html_text import decode_html
from pageseg.mining.acquisition import Acquirer, Document, read_ontology
from pageseg.mining.acquisition.values import words_of
from pageseg.mining.values.currencies import candidates

TARGETS = {"price": 0.90, "sku": 0.80, "availability": 0.93}

Values = dict[str, list[Any]]


@dataclass(frozen=True)
class Page:
    html: str
    truth: dict[str, Any]

    @property
    def shop(self) -> str:
        """A shop's country domains are one shop."""
        labels = (urlsplit(self.truth["url"]).hostname or "").split(".")[:-1]
        return labels[-2] if labels[-1] in ("co", "com") else labels[-1]

    def accepts(self, field: str, value: Any) -> bool:
        if field == "brand":
            return "".join(words_of(value)) in ["".join(words_of(text)) for text in self.truth[field]]
        if field == "currency":
            return any(value in candidates(sign.strip("~ ")) for sign in self.truth[field])
        return value in [float(text) if field == "price" else text.strip() for text in self.truth[field]]


def read_pages() -> list[Page]:
    return [
        Page(decode_html(gzip.decompress(file.with_suffix(".html.gz").read_bytes())), json.loads(file.read_bytes()))
        for file in sorted(data_folder("offers").glob("*.json"))
    ]


def held_out_shops(pages: Sequence[Page]) -> set[str]:
    sizes = Counter(page.shop for page in pages)
    largest = sorted(sizes, key=lambda shop: (sizes[shop], shop))[-3:]
    return set(sorted(sizes.keys() - set(largest))[::3])


def f1(field: str, results: Sequence[tuple[Page, Values]]) -> float:
    given = [(page, values[field][0]) for page, values in results if field in values]
    right = sum(page.accepts(field, value) for page, value in given)
    return 2 * right / (len(given) + sum(bool(page.truth[field]) for page, _ in results))


def main() -> None:
    pages = read_pages()
    held_out = held_out_shops(pages)
    acquirer = Acquirer(read_ontology((ROOT / "examples" / "ontologies" / "product.yaml").read_bytes()))
    for way, calls in (("alone", [[page] for page in pages]), ("together", [pages])):
        start = time.process_time()
        found = [result.normalised for call in calls for result in acquirer.acquire(Document(p.html) for p in call)]
        report(f"{way}: CPU a page", 1000 * (time.process_time() - start) / len(pages), "ms", at_most=150)
        results = list(zip(pages, found, strict=True))
        for name, part in (("all", results), ("held out", [each for each in results if each[0].shop in held_out])):
            for field, target in TARGETS.items():
                report(f"{way}, {name} ({len(part)} pages): {field} F1", f1(field, part), at_least=target)
            report(f"{way}, {name} ({len(part)} pages): brand F1", f1("brand", part))
            signed = [each for each in part if each[0].truth["currency"]]
            report(f"{way}, {name} ({len(signed)} pages with a sign): currency F1", f1("currency", signed))


if __name__ == "__main__":
    main()
