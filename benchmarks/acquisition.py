"""Accuracy and speed of acquisition with the example ontologies, on the shops of `products` and generated ones."""

import time
from collections.abc import Iterable
from statistics import mean

from benchmarks.products import Shop, generated_groups, read_shops
from benchmarks.reporting import ROOT, report
from pageseg.mining.acquisition import Acquired, Acquirer, Document, read_ontology


def acquirer_for(shop: Shop, strategy: str = "beam") -> Acquirer:
    ontology = read_ontology((ROOT / "examples" / "ontologies" / f"{shop.domain}.yaml").read_bytes())
    return Acquirer(ontology, strategy=strategy)


def accuracy_of(shop: Shop, results: Iterable[Acquired]) -> float:
    # A page that is taken for a list counts as giving nothing.
    pages = [{} if result.document.item else result.data for result in results if result.document.item in (None, 1)]
    firsts = [{name: value[0] if isinstance(value, list) else value for name, value in data.items()} for data in pages]
    return mean(shop.accuracy(field, [first.get(field) for first in firsts]) for field in shop.truth)


def site_accuracy(shop: Shop, strategy: str = "beam") -> float:
    return accuracy_of(shop, acquirer_for(shop, strategy).acquire(map(Document, shop.pages)))


def main() -> None:
    for group, shops in generated_groups():
        accuracies = [site_accuracy(shop) for shop in shops]
        report(f"{group}: mean accuracy", mean(accuracies), at_least=0.80)
        report(f"{group}: lowest accuracy", min(accuracies))
    for shop in read_shops():
        start = time.process_time()
        report(f"{shop.name}: accuracy", site_accuracy(shop), at_least=0.90)
        report(f"{shop.name}: {len(shop.pages)} pages, CPU", time.process_time() - start, "s", at_most=30)
        report(f"{shop.name}: accuracy, greedy", site_accuracy(shop, "greedy"))
        acquirer = acquirer_for(shop)
        alone = (result for html in shop.pages for result in acquirer.acquire([Document(html)]))
        report(f"{shop.name}: accuracy, each page alone", accuracy_of(shop, alone))


if __name__ == "__main__":
    main()
