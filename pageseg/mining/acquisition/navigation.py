"""Walking a site as the ontology's documents describe it: from a search form to results, and on to the data."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pageseg.addresses import web_address
from pageseg.errors import InputError
from pageseg.fetch import Guard
from pageseg.fetch.polite import Fetcher
from pageseg.files.html_text import decode_html
from pageseg.mining.acquisition.context import OnNote
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.ontology import DocumentKind, Ontology, PatternTimeoutError
from pageseg.mining.acquisition.operators import operators
from pageseg.mining.acquisition.operators.execute import Request, submit_form
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_PAGES = 10_000


@dataclass(frozen=True)
class Journey:
    start: str
    query: str = ""
    """What goes into the search form."""
    start_at: str = ""
    """The kind of the first document. By default the ontology's first, or with no query the one that its form gives."""
    hosts: tuple[str, ...] = ()
    """Allowed besides the start's."""
    max_pages: int = 50
    max_depth: int = 10
    delay: float = 1.0

    def __post_init__(self) -> None:
        web_address(self.start)
        if not 1 <= self.max_pages <= MAX_PAGES:
            raise InputError(
                _("The limit is %(count)s pages. Give one from 1 to %(limit)s.")
                % {"count": grouped(self.max_pages), "limit": grouped(MAX_PAGES)}
            )


def first_kind(ontology: Ontology, journey: Journey) -> DocumentKind:
    kinds = ontology.documents or {"page": DocumentKind("page", tuple(ontology.pieces))}
    if journey.start_at and journey.start_at not in kinds:
        raise InputError(
            _('The ontology has no document "%(name)s". Choose one of: %(choices)s.')
            % {"name": journey.start_at, "choices": ", ".join(kinds)}
        )
    kind = kinds[journey.start_at or next(iter(kinds))]
    for step in kind.steps if not (journey.query or journey.start_at) else ():
        needs_query = not step.fields or any("{query}" in value for value in step.fields.values())
        if operators("execute")[step.operator].run is submit_form and needs_query:
            return kinds[step.target]
    return kind


def _fetch_document(fetcher: Fetcher, request: Request, guard: Guard) -> Document:
    answer = fetcher.fetch(request.url, guard, form=request.body)
    if "html" not in (answer.content_type or "html").lower():
        raise InputError(
            _("It is %(media_type)s, not a web page. Give a page's address.")
            % {"media_type": answer.content_type.partition(";")[0]}
        )
    document = Document(decode_html(answer.body, answer.content_type), url=answer.url)
    document.guard = guard
    return document


def navigate(
    ontology: Ontology,
    journey: Journey,
    guard: Guard,
    *,
    run_scripts: Callable[[Document], Document],
    on_note: OnNote,
) -> Iterator[Document]:
    """The documents that hold pieces, breadth first. Only a failure at the start raises; the others become notes."""
    fetcher = Fetcher((journey.start, *journey.hosts), journey.delay)
    start = Request(web_address(journey.start))
    guard = guard.for_source(start.url)
    waiting = deque([(start, first_kind(ontology, journey), 0)])
    seen = {start}
    fetched = yielded = 0
    while waiting and fetched < journey.max_pages:
        fetched += 1
        request, kind, depth = waiting.popleft()
        try:
            document = _fetch_document(fetcher, request, guard)
            arrived = Request(document.url, request.body)
            if arrived != request and arrived in seen:
                continue
            seen.add(arrived)
            document = run_scripts(document) if kind.scripts else document
            document.kind = kind
            for step in kind.steps if depth < journey.max_depth else ():
                for onward in operators("execute")[step.operator].run(document, step, journey.query):
                    if onward not in seen and fetcher.is_allowed_host(onward.url):
                        seen.add(onward)
                        waiting.append((onward, ontology.documents[step.target], depth + 1))
        except InputError as error:
            if request is start or isinstance(error, PatternTimeoutError):
                raise type(error)(f"{request.url}: {error}") from error
            on_note(_("%(url)s was skipped. %(error)s") % {"url": request.url, "error": error})
            continue
        if kind.pieces:
            yielded += 1
            yield document
    if waiting:
        on_note(
            _("Navigation stopped at its limit of %(limit)s pages, with %(count)s more waiting.")
            % {"limit": grouped(journey.max_pages), "count": grouped(len(waiting))}
        )
    elif not yielded:
        on_note(
            _("Navigation reached no page with data. Check the query, the allowed hosts and the ontology's documents.")
        )
