"""Removing the templates from any mix of pages. Each page is parsed once, and waits on disk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import KW_ONLY, dataclass, fields
from functools import lru_cache, partial
from typing import Any, Self

from pageseg.database import Database
from pageseg.errors import InputError
from pageseg.files.page_read import FilePage, OnSkip
from pageseg.mining.clustering import paths_of
from pageseg.mining.duplicates import terms_of
from pageseg.mining.main_text.chunk_layout import layout_of
from pageseg.mining.main_text.chunks import TextChunk
from pageseg.mining.main_text.extract import MainText, Options, main_text_of, parse_page
from pageseg.mining.main_text.learned.given_model import GivenModel, given_model
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.site_templates.page_groups import group_pages
from pageseg.mining.site_templates.page_pack import pack, unpack
from pageseg.mining.site_templates.page_store import Message, PageStore, Position, ReadPage
from pageseg.mining.site_templates.template_learn import learn_template
from pageseg.mining.site_templates.workers import Workers
from pageseg.spool import Lookup

Progress = Callable[[Iterable[Any], str, int | None], Iterable[Any]]
"""Wraps a stage's items, given their unit and their number."""

Entry = tuple[Position, FilePage | Message]

_MAIN_FIELDS = [each.name for each in fields(MainText)]


@dataclass(frozen=True, slots=True)
class StrippedPage:
    """With the fields of `MainText`."""

    file: str
    url: str
    cluster: int
    text: str
    duplicate_of: str = ""
    """The address or the file of the first page that it duplicates."""
    _: KW_ONLY
    title: str | None = None
    author: str | None = None
    date: str | None = None
    language: str | None = None
    site: str | None = None
    type: str | None = None
    chunks: tuple[TextChunk, ...] | None = None

    def as_row(self) -> dict[str, Any]:
        """The fields that are known, as JSON has them."""
        names = {name: value for name in ("url", "duplicate_of") if (value := getattr(self, name))}
        main = MainText(**{name: getattr(self, name) for name in _MAIN_FIELDS})
        return {"file": self.file, "cluster": self.cluster, **names, **main.as_row()}


class PageSet(ExitStack):
    """A context manager: `read` the pages, `learn` their templates, then `strip` them.

    Given the `store` of an earlier run, each step does only what that run left undone.
    """

    def __init__(
        self,
        options: Options | None = None,
        jobs: int | None = None,
        progress: Progress | None = None,
        store: PageStore | None = None,
    ) -> None:
        super().__init__()
        options = options or Options()
        self._read, self._strip = partial(_read, options=options), partial(_strip, options=options)
        self._progress: Progress = progress or (lambda items, unit, total: items)
        self._store = store or PageStore(self.enter_context(closing(Database())))
        self._workers = self.enter_context(closing(Workers(jobs, (self._read, self._strip))))

    def read(self, pages: Iterable[FilePage], on_error: OnSkip, total: int | None = None) -> Self:
        return self.read_entries((((0, place), page) for place, page in enumerate(pages)), on_error, total)

    def read_entries(self, entries: Iterable[Entry], on_error: OnSkip, total: int | None = None) -> Self:
        """Messages keep their place among the pages, so that one position tells what is done."""
        self._on_error = on_error
        if self._store.fact("read"):
            return self
        results = self._workers.map(self._read, map(_whole, entries))
        for position, result in self._progress(results, "page", total):
            self._store.add(position, result)
            if isinstance(result, Message):
                on_error(*result)
        self._store.record("read")
        return self

    def learn(self, clustering: str = "lsh", known: Sequence[Template] = ()) -> Sequence[Template]:
        """The known templates, then those of the new clusters of two or more pages."""
        store, self._known = self._store, known
        if not store.fact("grouped"):
            store.set_grouping(group_pages(store.paths(), store.terms(), clustering, known))
        samples = ((cluster, list(map(store.packed, pages))) for cluster, pages in store.samples_to_learn(len(known)))
        for cluster, template in self._progress(self._workers.map(_learn, samples, batch_size=1), "template", None):
            if isinstance(template, str):
                message = Message(f"The template of cluster {cluster}", template)
                self._on_error(*message)
                store.add_template(cluster, message)
            else:
                store.add_template(cluster, template)
        store.record("learned")
        return Lookup(self._template_of, [*range(len(known)), *store.templated_clusters()])

    def strip(self) -> Iterator[StrippedPage]:
        """Each page that could be read, in order."""
        return (result for _, result in self.results() if isinstance(result, StrippedPage))

    def results(self) -> Iterator[tuple[int, StrippedPage | Message]]:
        """By number, for the pages whose rows the store lacks."""
        store, pages = self._store, self._store.pages_without_row()
        template_of = lru_cache(maxsize=32)(self._template_of)
        work = ((store.packed(page), template_of(store.group_of(page)[0])) for page in pages)
        results = self._workers.map(self._strip, work)
        for page, main in zip(pages, self._progress(results, "page", len(pages)), strict=True):
            (file, url), (cluster, original) = store.names(page), store.group_of(page)
            if isinstance(main, str):
                message = Message(FilePage(file, b"", url).name, main)
                self._on_error(*message)
                yield page, message
                continue
            first_file, first_url = ("", "") if original == page else store.names(original)
            found = {name: getattr(main, name) for name in _MAIN_FIELDS}
            yield page, StrippedPage(file, url, cluster, duplicate_of=first_url or first_file, **found)

    def _template_of(self, cluster: int) -> Template:
        return self._known[cluster] if cluster < len(self._known) else self._store.template(cluster) or NO_TEMPLATE


def strip_pages(
    pages: Iterable[FilePage],
    on_error: OnSkip,
    *,
    jobs: int | None = None,
    format: str = "text",
    chunks: int | None = None,
    model: GivenModel = None,
) -> Iterator[StrippedPage]:
    """The main text and metadata of each page, by the default methods. The options are as in `extract`."""
    with PageSet(Options(format, chunks=chunks, model=given_model(model)), jobs) as page_set:
        page_set.read(pages, on_error).learn()
        yield from page_set.strip()


def _whole(entry: Entry) -> Entry:
    """A worker gets no archive."""
    position, page = entry
    try:
        return entry if isinstance(page, Message) else (position, page.whole())
    except InputError as error:
        return position, Message(page.name, str(error))


def _read(entry: Entry, options: Options) -> tuple[Position, ReadPage | Message]:
    position, page = entry
    if isinstance(page, Message):
        return position, page
    try:
        parsed = parse_page(page.text(), page.url, options, layout_of(page) if options.chunks else None)
        paths = paths_of(parsed.outline)
        parsed.outline.paths = paths.paths.tolist()
        return position, ReadPage(page.file, page.url, pack(parsed), paths, terms_of(parsed.outline), bool(page.notes))
    except Exception as error:
        return position, Message(page.name, _reason(error))


def _learn(work: tuple[int, list[bytes]]) -> tuple[int, Template | str]:
    cluster, outlines = work[0], [unpack(packed).outline for packed in work[1]]
    try:
        return cluster, learn_template(outlines)
    except MemoryError:
        raise
    except Exception as error:
        return cluster, f"MoB failed with {error!r}, so each of its pages is judged alone. Please report it."


def _strip(work: tuple[bytes, Template], options: Options) -> MainText | str:
    page = unpack(work[0])
    try:
        return main_text_of(page, work[1], options)
    except Exception as error:
        return _reason(error)


def _reason(error: Exception) -> str:
    """One page in millions that meets a fault must not end the run, and every resumed run after it."""
    if isinstance(error, MemoryError):
        raise error
    if isinstance(error, InputError | OSError):
        return str(error)
    return f"MoB failed on this page, with {error!r}. Please report it, with the page."
