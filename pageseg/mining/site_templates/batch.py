"""Removing the templates from any mix of pages. Each page is parsed once, and waits on disk."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Self

from pageseg.errors import InputError
from pageseg.files.page_read import FilePage, OnSkip
from pageseg.mining.clustering import PagePaths, paths_of
from pageseg.mining.duplicates import terms_of
from pageseg.mining.frequencies import Hashes
from pageseg.mining.main_text.content import main_content
from pageseg.mining.main_text.render import render
from pageseg.mining.main_text.template import NO_TEMPLATE, Template
from pageseg.mining.outline import outline_of_html
from pageseg.mining.site_templates.page_groups import group_pages
from pageseg.mining.site_templates.template_learn import learn_template, sample
from pageseg.mining.site_templates.workers import Workers
from pageseg.spool import Spool

Progress = Callable[[Iterable[Any], str, int | None], Iterable[Any]]
"""Wraps a stage's items, given their unit and their number."""


@dataclass(frozen=True, slots=True)
class StrippedPage:
    file: str
    url: str
    cluster: int
    text: str
    duplicate_of: str = ""
    """The address or the file of the first page that it duplicates."""


@dataclass(frozen=True, slots=True)
class _Parsed:
    file: str
    url: str
    outline: bytes
    """Pickled in the worker, since the parent only passes it on."""
    paths: PagePaths
    terms: Hashes
    is_cut: bool


class PageSet(ExitStack):
    """A context manager: `read` the pages, `learn` their templates, then `strip` them."""

    def __init__(self, output: str = "text", jobs: int | None = None, progress: Progress | None = None) -> None:
        super().__init__()
        self._output = output
        self._progress: Progress = progress or (lambda items, unit, total: items)
        self._workers = self.enter_context(closing(Workers(jobs)))
        self._outlines: Spool[bytes] = self.enter_context(closing(Spool()))
        self._terms: Spool[Hashes] = self.enter_context(closing(Spool()))
        self._templates: Spool[Template] = self.enter_context(closing(Spool()))
        self._names: list[tuple[str, str]] = []
        self._paths: list[PagePaths] = []
        self._cut: set[int] = set()

    def read(self, pages: Iterable[FilePage], on_error: OnSkip, total: int | None = None) -> Self:
        parse = partial(_parse, formatting=self._output != "text")
        for page in self._progress(self._workers.map(parse, _whole(pages, on_error)), "page", total):
            if isinstance(page, tuple):
                on_error(*page)
                continue
            if page.is_cut:
                self._cut.add(len(self._names))
            self._names.append((page.file, page.url))
            self._paths.append(page.paths)
            self._terms.append(page.terms)
            self._outlines.append(page.outline)
        return self

    def learn(self, clustering: str = "lsh", known: Sequence[Template] = ()) -> Sequence[Template]:
        """The known templates, then those of the new clusters of two or more pages."""
        self._grouping = group_pages(self._paths, self._terms, clustering, known)
        # All that a cut copy of a page has in common with the whole one would pass for their template.
        groups = self._grouping.members.items()
        whole = ((cluster, [index for index in members if index not in self._cut]) for cluster, members in groups)
        shared = {cluster: members for cluster, members in whole if len(members) > 1}
        self._places = {cluster: place for place, cluster in enumerate([*range(len(known)), *shared])}
        samples = ([self._outlines[index] for index in sample(members)] for members in shared.values())
        for template in known:
            self._templates.append(template)
        for template in self._progress(self._workers.map(_learn, samples), "template", len(shared)):
            self._templates.append(template)
        return self._templates

    def strip(self, method: str = "regions") -> Iterator[StrippedPage]:
        """Each page that could be read, in order."""
        clusters, originals = self._grouping.clusters, self._grouping.originals

        @lru_cache(maxsize=256)
        def template_of(cluster: int) -> Template:
            return self._templates[self._places[cluster]] if cluster in self._places else NO_TEMPLATE

        work = zip(self._outlines, map(template_of, clusters), strict=True)
        texts = self._workers.map(partial(_strip, method=method, output=self._output), work)
        for index, text in enumerate(self._progress(texts, "page", len(clusters))):
            file, url = self._names[originals[index]]
            yield StrippedPage(
                *self._names[index], clusters[index], text, "" if originals[index] == index else url or file
            )


def strip_pages(pages: Iterable[FilePage], on_error: OnSkip, *, jobs: int | None = None) -> Iterator[StrippedPage]:
    """The main text of each page, by the default methods."""
    with PageSet(jobs=jobs) as page_set:
        page_set.read(pages, on_error).learn()
        yield from page_set.strip()


def _whole(pages: Iterable[FilePage], on_error: OnSkip) -> Iterator[FilePage]:
    """A worker gets no archive."""
    for page in pages:
        try:
            yield page.whole()
        except InputError as error:
            on_error(page.name, str(error))


def _parse(page: FilePage, formatting: bool) -> _Parsed | tuple[str, str]:
    try:
        outline = outline_of_html(page.text(), page.url, formatting=formatting)
    except InputError as error:
        return page.name, str(error)
    paths = paths_of(outline)
    outline.paths = paths.paths.tolist()
    return _Parsed(page.file, page.url, pickle.dumps(outline), paths, terms_of(outline), bool(page.notes))


def _learn(outlines: list[bytes]) -> Template:
    return learn_template([pickle.loads(outline) for outline in outlines])


def _strip(work: tuple[bytes, Template], method: str, output: str) -> str:
    outline = pickle.loads(work[0])
    return render(outline, main_content(outline, work[1], method), output)
