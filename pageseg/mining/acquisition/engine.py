"""Acquiring an ontology's pieces from documents."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from pageseg.errors import InputError
from pageseg.mining.acquisition.agreement import LEAST_PAGES, Candidates, Constants, Votes
from pageseg.mining.acquisition.candidate import Candidate
from pageseg.mining.acquisition.candidates import find_candidates
from pageseg.mining.acquisition.context import Context
from pageseg.mining.acquisition.document import Document, Render
from pageseg.mining.acquisition.item_document import item_documents
from pageseg.mining.acquisition.knowledge import Knowledge, OnNote
from pageseg.mining.acquisition.ontology import Ontology, PatternTimeoutError, Piece
from pageseg.mining.acquisition.result import Acquired, choose
from pageseg.mining.acquisition.strategy import STRATEGIES, Search, Strategy
from pageseg.mining.acquisition.titles import SiteWording
from pageseg.mining.acquisition.wordnet import find_wordnet
from pageseg.mining.garbage import collector_paused
from pageseg.translation import gettext as _

PAGES_TOGETHER = 100
"""How many pages are held in memory and compared."""
_ITEMS_TOGETHER = 500

OnError = Callable[[Document, InputError], None]
Reading = tuple[Context, Candidates]


class Acquirer:
    def __init__(
        self,
        ontology: Ontology,
        *,
        strategy: str | Strategy = "beam",
        known: Mapping[str, Iterable[str]] | None = None,
        render: Render | None = None,
        render_all: bool = False,
        lists: bool = True,
        on_note: OnNote = lambda note: None,
    ) -> None:
        """`known` has the domain's values for each piece.

        `render` makes a layout where a relation requires one or, with `render_all`, for every page.
        Without `lists`, a list page gives one result like any other.
        """
        if isinstance(strategy, str) and strategy not in STRATEGIES:
            raise InputError(
                _('There is no strategy "%(strategy)s". Choose one of: %(choices)s.')
                % {"strategy": strategy, "choices": ", ".join(STRATEGIES)}
            )
        self._strategy = STRATEGIES[strategy] if isinstance(strategy, str) else strategy
        self._knowledge = Knowledge(ontology, find_wordnet(), known or {}, on_note)
        self._parts = ontology.independent_parts()
        self._reads_lists = lists
        self._render = render
        self._render_all = render_all

    def acquire(self, documents: Iterable[Document], on_error: OnError | None = None) -> Iterator[Acquired]:
        """A result for each document or, of a list page, for each item, in order.

        Pages of one site that come together support each other, and so do their items. With `on_error`, a document
        that cannot be read is passed to it, and the rest go on.
        """
        waiting = iter(documents)
        while batch := list(islice(waiting, PAGES_TOGETHER)):
            together: list[Reading] = []
            for readings in self._read(batch, on_error):
                together += readings
                if len(together) >= _ITEMS_TOGETHER:
                    yield from self._results(together)
                    together = []
            yield from self._results(together)

    def _results(self, together: list[Reading]) -> Iterator[Acquired]:
        of_pages = Constants([page for context, page in together if not context.document.item])
        of_items = Constants([page for context, page in together if context.document.item])
        contexts = [context for context, _ in together]
        pages = [
            {
                piece: _as_item(of_items, piece, found) if context.document.item else of_pages.applied(piece, found)
                for piece, found in page.items()
            }
            for context, page in together
        ]
        voters = list(zip(contexts, pages, strict=True)) if len(pages) >= LEAST_PAGES else []
        votes = Votes([page for _, page in voters], [self._winners(*pair) for pair in voters])
        for context, page in zip(contexts, pages, strict=True):
            yield self._result(context, {piece: votes.applied(piece, page[piece], context) for piece in page})

    def _read(self, documents: list[Document], on_error: OnError | None) -> Iterator[list[Reading]]:
        titles: list[str] = []
        for document in documents:
            with suppress(InputError):  # It is raised again below.
                titles += document.metadata.titles[:1]
        site = SiteWording(titles)
        for document in documents:
            document.render = document.render or self._render
            try:
                if self._render_all:
                    document.lay_out()
                yield self._readings(document, site)
            except InputError as error:
                if on_error is None or isinstance(error, PatternTimeoutError):
                    raise
                on_error(document, error)

    @collector_paused()
    def _readings(self, document: Document, site: SiteWording) -> list[Reading]:
        document.unread_cards = None
        listed = item_documents(document, self._knowledge.asides) if self._reads_lists else []
        items = [self._reading(item, SiteWording()) for item in listed]
        # A list of which the ontology can read nothing is not what it asks about.
        is_read = any(each.odds > 0 for _, page in items for found in page.values() for each in found)
        return items if is_read else [self._reading(document, site)]

    def _reading(self, document: Document, site: SiteWording) -> Reading:
        context, pieces = Context(document, self._knowledge, site), self._knowledge.ontology.pieces
        names = document.kind.pieces if document.kind else pieces
        return context, {pieces[name]: find_candidates(pieces[name], context) for name in names}

    def _searches(self, context: Context, page: Candidates) -> Iterator[tuple[Sequence[Piece], Search]]:
        if cards := context.document.unread_cards:
            page = {piece: cards.outside(found) for piece, found in page.items()}
        for part in self._parts:
            pieces = [piece for piece in part if piece in page]
            yield pieces, Search(pieces, context, page)

    def _winners(self, context: Context, page: Candidates) -> dict[Piece, Candidate]:
        hypotheses = (search.run(self._strategy) for _, search in self._searches(context, page))
        return {piece: candidate for best in hypotheses for piece, candidate in best.chosen.items()}

    def _result(self, context: Context, page: Candidates) -> Acquired:
        findings = {}
        for pieces, search in self._searches(context, page):
            best = search.run(self._strategy)
            for piece in pieces:
                findings[piece] = choose(piece, best.chosen.get(piece), search.rivals(best, piece))
        return Acquired(context.document, {piece: findings[piece] for piece in page})


def _as_item(constants: Constants, piece: Piece, candidates: list[Candidate]) -> list[Candidate]:
    """The items of a list may well share a price, a maker, or in several colours a title, but never a code."""
    is_title = any((element := each.fragment.element) and element.heading == 1 for each in candidates)
    return constants.applied(piece, candidates) if piece.distinctive and not is_title else candidates
