"""Learning on pages that are known to be a list: its rows are the records that lead to the items."""

from contextlib import suppress
from dataclasses import replace
from typing import cast

from pageseg.errors import InputError
from pageseg.mining.site_walk import Page
from pageseg.mining.wrappers.data_keys import record_sets, records_at
from pageseg.mining.wrappers.extraction import Extractor, Record
from pageseg.mining.wrappers.field_edit import without_drops
from pageseg.mining.wrappers.pattern import PAGE, Wrapper
from pageseg.mining.wrappers.record_links import RecordLinks, values_in
from pageseg.mining.wrappers.samples import learn_wrapper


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
    """The wrapper's rows if they are records, or else the set whose linked records hold the most text."""
    if wrapper.rows != PAGE:
        return wrapper.rows
    weights = {name: sum(item_addresses(wrapper, name, pages).values()) for name in record_sets(wrapper)}
    return max((name for name in weights if weights[name]), key=weights.__getitem__, default=PAGE)


def item_addresses(wrapper: Wrapper, name: str, pages: list[Page]) -> dict[str, int]:
    """The addresses that a set's records lead to, each with the length of its record's text."""
    whole = without_drops(wrapper)
    extractor, links, lengths = Extractor(whole), RecordLinks(), dict[str, int]()
    for page in pages:
        try:
            extraction = extractor.extract(page.html, page.url)
        except InputError:
            continue  # Applying tells of it.
        records = cast(list[Record], records_at(extraction.record, record_sets(whole)[name]))
        for record, link in zip(records, links.of(records, extraction.base), strict=True):
            if link:
                lengths.setdefault(link.url, sum(len(value.text) for value in values_in(record)))
    return lengths
