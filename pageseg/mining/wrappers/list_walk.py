"""A wrapper on a site's list: its next pages in order, and each record joined with its item's own page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, cast

from pageseg.dom.parser import parse_html
from pageseg.errors import InputError
from pageseg.mining.item_links import Link
from pageseg.mining.next_page import next_page
from pageseg.mining.site_walk import Page, PastLimitError, Request, Route, Stop, Walk
from pageseg.mining.wrappers.data_keys import dropped_names, emptied, record_sets, records_at
from pageseg.mining.wrappers.extraction import Extraction, Extractor, Record, Value
from pageseg.mining.wrappers.field_edit import with_item, without_drops
from pageseg.mining.wrappers.list_learn import item_addresses, learn_list, list_set
from pageseg.mining.wrappers.pattern import ITEM_ERROR, ITEM_URL, PAGE, Wrapper
from pageseg.mining.wrappers.record_links import RecordLinks, values_in
from pageseg.mining.wrappers.samples import learn_wrapper
from pageseg.translation import gettext as _

LIST_SAMPLES = 3
ITEM_SAMPLES = 12


@dataclass(frozen=True)
class ListPage:
    url: str
    html: str
    extraction: Extraction | None
    """None if the page does not fit. The source of a joined value is its record's link."""
    error: str = ""
    """Why it gives no record."""

    @property
    def data(self) -> dict[str, Any] | None:
        return self.extraction.data if self.extraction else None


class ListWalk:
    """The pages that it learns on are not fetched again. Every loss goes to the walk."""

    def __init__(self, walk: Walk) -> None:
        self._walk = walk
        self._has_tried_items = False

    def learn(self, *, addresses: bool = False, items: bool = True) -> Wrapper:
        wrapper = learn_list(self._first_pages(), addresses=addresses)
        return self._completed(wrapper) if items else wrapper

    def apply(
        self, wrapper: Wrapper, *, items: bool = True, trim_labels: bool = False
    ) -> tuple[Wrapper, Iterator[ListPage]]:
        """The wrapper that the pages' data follows, and the pages. One with no `item` learns it first."""
        if not items:
            wrapper = replace(wrapper, item=None, item_set="", item_link="") if wrapper.item else wrapper
        elif not wrapper.item and not self._has_tried_items:
            wrapper = self._completed(wrapper)
        # A start that fails does so before the caller writes anything.
        next(iter(Route(self._walk, None, keep=True)))
        return wrapper, self._pages(wrapper, trim_labels)

    def _first_pages(self) -> list[Page]:
        route, pages = Route(self._walk, None, keep=True), []
        # A low limit is spent on the first page's items, as applying would.
        for stop, page in islice(route, max(1, min(LIST_SAMPLES, self._walk.journey.max_pages // ITEM_SAMPLES))):
            pages.append(page)
            if url := next_page(parse_html(page.html), page.url):
                route.add(stop, Request(url), None)
        return pages

    def _completed(self, wrapper: Wrapper) -> Wrapper:
        self._has_tried_items = True
        pages = self._first_pages()
        name = list_set(wrapper, pages) if wrapper.rows == PAGE else wrapper.rows
        urls = item_addresses(wrapper, name, pages) if name != PAGE else []
        if not (samples := self._item_samples(urls)):
            self._walk.note(_("No item's own page was reached, so the rows have only what the list shows."))
            return wrapper
        try:
            item = learn_wrapper(samples, addresses=wrapper.addresses)
        except InputError as error:
            reason = _("The items' own pages could not be learned, so the rows have only what the list shows.")
            self._walk.lose(self._walk.start.url, f"{reason} {error}")
            return wrapper
        return replace(with_item(replace(wrapper, rows=name), item), rows=wrapper.rows)

    def _item_samples(self, urls: list[str]) -> list[str]:
        for url in urls:
            if not self._walk.allows(url):
                self._walk.note_other_host(url)
        urls = list(filter(self._walk.allows, urls))
        if len(urls) <= self._walk.journey.max_pages - self._walk.fetched:
            # Neighbours are often alike, and what all samples share is taken for the template.
            stride = max(1, len(urls) // ITEM_SAMPLES)
            urls = [url for first in range(stride) for url in urls[first::stride]]
        samples: list[str] = []
        for url in urls[: 2 * ITEM_SAMPLES]:
            try:
                samples.append(self._walk.fetch(Request(url), keep=True).html)
            except PastLimitError:
                break
            except InputError as error:
                self._walk.lose(url, error)
            if len(samples) == ITEM_SAMPLES:
                break
        return samples

    def _pages(self, wrapper: Wrapper, trim_labels: bool) -> Iterator[ListPage]:
        # A dropped field may be all that tells two pages apart, or that shows where a record's link is.
        whole = without_drops(wrapper)
        extractor = Extractor(whole, trim_labels=trim_labels)
        dropped = dropped_names(wrapper)
        path = record_sets(whole).get(wrapper.item_set if wrapper.item else wrapper.rows, ())
        links = RecordLinks(wrapper.item_link)
        item_pages = _ItemPages(self._walk, Extractor(wrapper.item, trim_labels=trim_labels)) if wrapper.item else None
        route = Route(self._walk, None)
        for stop, page in route:
            try:
                extraction = extractor.extract(page.html, page.url)
            except InputError as error:
                self._walk.lose(page.url, error)
                self._go_on(route, stop, page, [])
                yield ListPage(page.url, page.html, None, str(error))
                continue
            records = [cast(Record, each) for each in records_at(extraction.record, path) if any(values_in(each))]
            found = links.of(records, extraction.base) if path else []
            if lack := "" if records else _("No record of the list was found on it. Check the address."):
                self._walk.lose(page.url, lack)
            shown = [*(value.text for value in values_in(records)), *(link.url for link in found if link)]
            if not self._go_on(route, stop, page, shown):
                break
            if item_pages and dropped.isdisjoint(path):
                for record, link in zip(records, found, strict=False):
                    record |= item_pages.values(record, link)
            yield ListPage(page.url, page.html, replace(extraction, record=emptied(extraction.record, dropped)), lack)
        route.tell_limits(item_pages.past_limit if item_pages else 0)

    def _go_on(self, route: Route[None], stop: Stop[None], page: Page, shown: list[str]) -> bool:
        """Puts the next page on the route. False for a page that only repeats an earlier one."""
        if route.repeats(stop, shown):
            return False
        tree = parse_html(page.html)
        if (url := next_page(tree, page.url)) is None:
            self._walk.note_scripted_pages(tree, page.url)
        elif not route.is_barren(stop):
            route.add(stop, Request(url), None)
        return True


class _ItemPages:
    def __init__(self, walk: Walk, extractor: Extractor) -> None:
        self._walk, self._extractor = walk, extractor
        self._data: dict[object, dict[str, Any]] = {}
        """Texts only, since a value would keep its whole page in memory."""
        self.past_limit = 0

    def values(self, record: Record, link: Link | None) -> Record:
        if link is None:
            return {
                ITEM_ERROR: Value(_("The record has no link to a page of its own."), next(values_in(record)).source)
            }
        request = Request(link.url)
        if request.key not in self._data:
            self._data[request.key] = self._read(request)
        values: Record = _as_values({ITEM_URL: link.url} | self._data[request.key], link)
        return values

    def _read(self, request: Request) -> dict[str, Any]:
        try:
            page = self._walk.fetch(request)
            return {ITEM_URL: page.url} | self._extractor.extract(page.html, page.url).data
        except InputError as error:
            if not self._walk.allows(request.url):
                self._walk.note_other_host(request.url)
            elif isinstance(error, PastLimitError):
                self.past_limit += 1
            else:
                self._walk.lose(request.url, error)
            return {ITEM_ERROR: str(error)}


def _as_values(item: Any, link: Link) -> Any:
    if isinstance(item, dict):
        return {name: _as_values(member, link) for name, member in item.items()}
    return [_as_values(member, link) for member in item] if isinstance(item, list) else Value(item, link.node)
