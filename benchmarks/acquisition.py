"""Accuracy and speed of acquisition with the example ontologies, on the shops of `products`."""

import time
from statistics import mean

from benchmarks.products import Shop, read_shops
from benchmarks.reporting import ROOT, report
from pageseg.mining.acquisition import Acquired, Acquirer, Document, read_ontology


def accuracies(shop: Shop, results: list[Acquired]) -> dict[str, float]:
    def first(result: Acquired, field: str) -> str | None:
        value = result.data.get(field)
        return value[0] if isinstance(value, list) else value

    return {field: shop.accuracy(field, [first(result, field) for result in results]) for field in shop.truth}


def main() -> None:
    for shop in read_shops():
        ontology = read_ontology((ROOT / "examples" / "ontologies" / f"{shop.domain}.yaml").read_bytes())
        start = time.process_time()
        together = accuracies(shop, list(Acquirer(ontology).acquire(map(Document, shop.pages()))))
        report(f"{shop.name}: {len(shop.files)} pages, CPU", time.process_time() - start, "s", at_most=30)
        report(f"{shop.name}: accuracy", mean(together.values()), at_least=0.90)
        print("   ", ", ".join(f"{field} {value:.2f}" for field, value in together.items()))
        greedy = list(Acquirer(ontology, strategy="greedy").acquire(map(Document, shop.pages())))
        report(f"{shop.name}: accuracy, greedy", mean(accuracies(shop, greedy).values()))
        acquirer = Acquirer(ontology)
        alone = [result for html in shop.pages() for result in acquirer.acquire([Document(html)])]
        report(f"{shop.name}: accuracy, each page alone", mean(accuracies(shop, alone).values()))


if __name__ == "__main__":
    main()
