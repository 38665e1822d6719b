"""Learning on pages that are known to be a list: its rows are the records that lead to the items."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import cast

from pageseg.errors import InputError
from pageseg.mining.item_links import Link
from pageseg.mining.links import ancestors
from pageseg.mining.site_walk import Page
from pageseg.mining.values import is_price
from pageseg.mining.wrappers.data_keys import Path, record_sets, records_at
from pageseg.mining.wrappers.extraction import Extraction, Extractor, Record
from pageseg.mining.wrappers.field_edit import without_drops
from pageseg.mining.wrappers.pattern import PAGE, Wrapper
from pageseg.mining.wrappers.record_links import RecordLinks, values_in
from pageseg.mining.wrappers.samples import learn_wrapper
from pageseg.translation import gettext as _

_LONGEST_COUNTED = 120
_PLAINLY = 2


def learn_list(pages: list[Page], *, addresses: bool) -> Wrapper:
    """Bare links have one text each, and are records only with their addresses. So those are learned if need be."""
    outcomes: list[Wrapper | InputError] = []
    for with_addresses in dict.fromkeys((addresses, True)):
        try:
            wrapper = _learned(pages, with_addresses)
        except InputError as error:
            outcomes.append(InputError(f"{pages[0].url}: {error}"))
            continue
        if (rows := list_set(wrapper, pages)) != PAGE:
            return replace(wrapper, rows=rows)
        outcomes.append(wrapper)
    if isinstance(outcomes[0], InputError):
        raise outcomes[0]
    if len(pages) == 1:
        reason = _("The page has no list of items. Start from a page that lists them.")
        raise InputError(f"{pages[0].url}: {reason}")
    return outcomes[0]


def _learned(pages: list[Page], addresses: bool) -> Wrapper:
    """A later page that is empty, or of another template, must not stand in the way of the first."""
    if len(pages) > 1:
        with suppress(InputError):
            strangers: list[int] = []
            wrapper = learn_wrapper([page.html for page in pages], addresses=addresses, on_stranger=strangers.append)
            if 0 not in strangers:
                return wrapper
    return learn_wrapper([pages[0].html], addresses=addresses)


def list_set(wrapper: Wrapper, pages: list[Page]) -> str:
    """The wrapper's rows, unless another set is plainly what the list is about. `PAGE` if none is."""
    extractions = _extractions(wrapper, pages)
    addresses = {part.name for part in wrapper.root.fields() if part.is_address()}
    weights = {name: _weight(extractions, path, addresses) for name, path in record_sets(wrapper).items()}
    if wrapper.rows in weights:
        weights[wrapper.rows] = _PLAINLY * weights[wrapper.rows] + 1
    return max((name for name in weights if weights[name]), key=weights.__getitem__, default=PAGE)


def item_addresses(wrapper: Wrapper, name: str, pages: list[Page]) -> list[str]:
    """Where the records of a set lead."""
    listed = _listed(_extractions(wrapper, pages), record_sets(wrapper)[name])
    return list(dict.fromkeys(link.url for _record, link in listed if link))


def _extractions(wrapper: Wrapper, pages: list[Page]) -> list[Extraction]:
    extractor, extractions = Extractor(without_drops(wrapper)), []
    for page in pages:
        with suppress(InputError):  # Applying tells of it.
            extractions.append(extractor.extract(page.html, page.url))
    return extractions


def _listed(extractions: list[Extraction], path: Path) -> Iterator[tuple[Record, Link | None]]:
    links = RecordLinks()
    for extraction in extractions:
        records = cast(list[Record], records_at(extraction.record, path))
        yield from zip(records, links.of(records, extraction.base), strict=True)


def _weight(extractions: list[Extraction], path: Path, addresses: set[str]) -> int:
    """Records that change from page to page count, and most where they have a price and a page of their own."""
    counts, weights = Counter[tuple[str, ...]](), {}
    for record, link in _listed(extractions, path):
        values = list(values_in([value for name, value in record.items() if name not in addresses]))
        if values and not any(node.tag in ("nav", "footer") for node in ancestors(values[0].source)):
            texts = tuple(value.text for value in values)
            counts[texts] += 1
            length = min(sum(map(len, texts)), _LONGEST_COUNTED)
            weights[texts] = length * (2 if link else 1) * (4 if any(map(is_price, texts)) else 1)
    changing = [weight for texts, weight in weights.items() if counts[texts] < max(2, len(extractions))]
    return sum(changing) if len(changing) > 2 else 0
