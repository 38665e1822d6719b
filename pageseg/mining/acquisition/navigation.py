"""Walking a site as the ontology's documents describe it: from a search form to results, and on to the data."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from pageseg.errors import InputError
from pageseg.fetch import Guard
from pageseg.mining.acquisition.document import Document
from pageseg.mining.acquisition.knowledge import OnNote
from pageseg.mining.acquisition.listed_links import ListedLinks
from pageseg.mining.acquisition.ontology import DocumentKind, Ontology, PatternTimeoutError, Step
from pageseg.mining.acquisition.operators import operators
from pageseg.mining.acquisition.operators.execute import follow_link, submit_form
from pageseg.mining.site_walk import Journey, OnLoss, Request, Route, Stop, Walk
from pageseg.translation import gettext as _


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


def navigate(
    ontology: Ontology,
    journey: Journey,
    guard: Guard,
    *,
    run_scripts: Callable[[Document], Document],
    on_note: OnNote,
    on_loss: OnLoss | None = None,
) -> Iterator[Document]:
    """The documents that hold pieces, breadth first. Only a failure at the start raises; the others are losses."""
    walk = Walk(journey, guard, on_note=on_note, on_loss=on_loss)
    route = Route(walk, first_kind(ontology, journey))
    steps = _Steps(ontology, walk, route)
    yielded = 0
    for stop, page in route:
        document = Document(page.html, url=page.url)
        document.guard = walk.guard
        try:
            document = run_scripts(document) if stop.kind.scripts else document
            document.kind = stop.kind
            steps.take(stop, document)
        except PatternTimeoutError as error:
            raise PatternTimeoutError(f"{stop.request.url}: {error}") from error
        except InputError as error:
            route.fail(stop, error)
            continue
        if stop.kind.pieces:
            yielded += 1
            yield document
    if not route.tell_limits() and not yielded:
        walk.note(
            _("Navigation reached no page with data. Check the query, the allowed hosts and the ontology's documents.")
        )


class _Steps:
    def __init__(self, ontology: Ontology, walk: Walk, route: Route[DocumentKind]) -> None:
        self._ontology, self._walk, self._route = ontology, walk, route
        self._lists = defaultdict[int, ListedLinks](ListedLinks)
        """By the `id` of their steps."""

    def take(self, stop: Stop[DocumentKind], document: Document) -> None:
        """Puts the pages that the document leads to on the route."""
        onward = [(step, self._requests(document, step)) for step in stop.kind.steps]
        items = [request.url for step, requests in onward if step.listed for request in requests]
        may_go_on = True
        if any(step.listed for step in stop.kind.steps) and not stop.kind.pieces:
            if not items:
                self._walk.lose(document.url, _("No item of a list was found on it. Check the address, or the query."))
            may_go_on = not self._route.repeats(stop, items) and not self._route.is_barren(stop)
        for step, requests in onward:
            if step.next and not requests:
                self._walk.note_scripted_pages(document.dom, document.url)
            for request in requests if may_go_on or not step.next else ():
                # A next page is asked for all the same, so that its refusal is told.
                if step.next or self._walk.allows(request.url):
                    self._route.add(stop, request, self._ontology.documents[step.target])
                elif step.listed:
                    self._walk.note_other_host(request.url)

    def _requests(self, document: Document, step: Step) -> list[Request]:
        run, query = operators("execute")[step.operator].run, self._walk.journey.query
        if run is follow_link:
            return list(follow_link(document, step, query, self._lists[id(step)]))
        return list(run(document, step, query))
