"""The one walk through a site, for wrappers and acquisition: its limits, its queue, and what it tells of its losses."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from selectolax.lexbor import LexborHTMLParser

from pageseg.address_keys import address_of, key_of
from pageseg.addresses import host_of, web_address
from pageseg.errors import InputError
from pageseg.fetch import Guard
from pageseg.fetch.polite import Fetcher
from pageseg.files.html_text import decode_html
from pageseg.mining.next_page import goes_on_by_script
from pageseg.translation import gettext as _
from pageseg.translation import grouped

MAX_PAGES = 10_000

OnLoss = Callable[[str, str], None]
"""Gets the address of a page whose data is missing, and the reason."""
Kind = TypeVar("Kind")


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
    max_depth: int | None = None
    delay: float = 1.0
    expects_end: bool = False
    """Nobody chose `max_pages`, so to be cut there is a loss."""

    def __post_init__(self) -> None:
        web_address(self.start)
        if not 1 <= self.max_pages <= MAX_PAGES:
            raise InputError(
                _("The limit is %(count)s pages. Give one from 1 to %(limit)s.")
                % {"count": grouped(self.max_pages), "limit": grouped(MAX_PAGES)}
            )


@dataclass(frozen=True)
class Request:
    url: str
    body: str | None = None
    """The encoded fields of a form that is posted."""

    @cached_property
    def key(self) -> tuple[str, str | None]:
        """The same for all spellings of the address."""
        try:
            return address_of(self.url).key, self.body
        except InputError:
            return self.url, self.body


@dataclass(frozen=True)
class Page:
    url: str
    """After any redirects."""
    html: str


class PastLimitError(InputError):
    """The walk has fetched as many pages as it may."""


class Walk:
    def __init__(
        self, journey: Journey, guard: Guard, *, on_note: Callable[[str], None], on_loss: OnLoss | None = None
    ) -> None:
        """Without `on_loss`, losses are notes. Nothing is told twice."""
        self.journey = journey
        self.start = Request(web_address(journey.start))
        self.guard = guard.for_source(self.start.url)
        self.fetched = 0
        self._fetcher = Fetcher((journey.start, *journey.hosts), journey.delay)
        self._on_note, self._on_loss = on_note, on_loss
        self._kept: dict[object, Page | InputError] = {}
        self._told: set[object] = set()

    def fetch(self, request: Request, *, keep: bool = False) -> Page:
        """With `keep`, the page or its failure serves every later request for it."""
        answer = self._kept.get(request.key) or self._answer(request)
        if keep:
            self._kept[request.key] = answer
        if isinstance(answer, InputError):
            raise answer
        return answer

    def _answer(self, request: Request) -> Page | InputError:
        if self.fetched >= self.journey.max_pages:
            raise PastLimitError(
                _("It lies past the limit of %(limit)s pages. Raise the limit.")
                % {"limit": grouped(self.journey.max_pages)}
            )
        self.fetched += self.allows(request.url)
        try:
            answer = self._fetcher.fetch(request.url, self.guard, form=request.body)
            if "html" not in (answer.content_type or "html").lower():
                raise InputError(
                    _("It is %(media_type)s, not a web page. Give a page's address.")
                    % {"media_type": answer.content_type.partition(";")[0]}
                )
            return Page(answer.url, decode_html(answer.body, answer.content_type))
        except InputError as error:
            return error

    def allows(self, url: str) -> bool:
        return self._fetcher.is_allowed_host(url)

    def note(self, message: str) -> None:
        if self._is_news(message):
            self._on_note(message)

    def lose(self, url: str, reason: object) -> None:
        if not self._on_loss:
            self.note(_("%(url)s was skipped. %(error)s") % {"url": url, "error": reason})
        elif self._is_news((url, str(reason))):
            self._on_loss(url, str(reason))

    def note_other_host(self, url: str) -> None:
        self.note(
            _("The list has items on %(host)s, which is not an allowed host. Allow it, to go there.")
            % {"host": host_of(url)}
        )

    def note_scripted_pages(self, tree: LexborHTMLParser, url: str) -> None:
        """For a list's page that links to no next one."""
        if goes_on_by_script(tree):
            self.note(
                _("%(url)s offers more with a button that has no address. Save the further pages, and give the files.")
                % {"url": url}
            )

    def cut(self, waiting: int) -> None:
        """Tells that the limit of pages has ended the walk."""
        message = _("Navigation stopped at its limit of %(limit)s pages, with %(count)s more waiting.")
        message %= {"limit": grouped(self.journey.max_pages), "count": grouped(waiting)}
        message += " " + _("Raise the limit to get the rest.")
        if self.journey.expects_end and self._on_loss:
            self.lose(self.start.url, message)
        else:
            self.note(message)

    def _is_news(self, message: object) -> bool:
        is_news = message not in self._told
        self._told.add(message)
        return is_news


@dataclass(frozen=True)
class Stop(Generic[Kind]):
    request: Request
    kind: Kind
    """What its walker takes the page for."""
    depth: int
    origin: Request | None = None
    """The page that led to it."""


class Route(Generic[Kind]):
    """A walk's pages from its start, breadth first and each once. Only a failure at the start raises."""

    def __init__(self, walk: Walk, first: Kind, *, keep: bool = False) -> None:
        self._walk, self._keep = walk, keep
        self.waiting = deque([Stop(walk.start, first, 0)])
        """What is left here at the end lies past the limit of pages."""
        self._seen = {walk.start.key}
        self._too_deep: set[object] = set()
        self._shown: dict[Request, str] = {}

    def __iter__(self) -> Iterator[tuple[Stop[Kind], Page]]:
        while self.waiting:
            stop = self.waiting.popleft()
            try:
                page = self._walk.fetch(stop.request, keep=self._keep)
            except InputError as error:
                if stop.depth and isinstance(error, PastLimitError):
                    self.waiting.appendleft(stop)
                    return
                self.fail(stop, error)
                continue
            arrived = Request(page.url, stop.request.body).key
            if arrived == stop.request.key or arrived not in self._seen:
                self._seen.add(arrived)
                yield stop, page

    def add(self, origin: Stop[Kind], request: Request, kind: Kind) -> None:
        if request.key in self._seen:
            return
        if origin.depth == self._walk.journey.max_depth:
            self._too_deep.add(request.key)
        else:
            self._seen.add(request.key)
            self.waiting.append(Stop(request, kind, origin.depth + 1, origin.request))

    def repeats(self, stop: Stop[Kind], items: Sequence[str]) -> bool:
        """Whether a list page shows the same as one that led to it, as some sites do past their last page."""
        self._shown[stop.request] = content = key_of(*items) if items else ""
        before = (stop.origin, self._walk.start) if stop.origin and items else ()
        earlier = next((request for request in before if self._shown.get(request) == content), None)
        if earlier:
            self._walk.note(
                _("%(url)s shows the same items as %(earlier)s, so the list was ended there.")
                % {"url": stop.request.url, "earlier": earlier.url}
            )
        return earlier is not None

    def is_barren(self, stop: Stop[Kind]) -> bool:
        """Whether `repeats` got no item for the page, nor for the one before it. Some pagers have no end."""
        return stop.origin is not None and self._shown.get(stop.request) == self._shown.get(stop.origin) == ""

    def fail(self, stop: Stop[Kind], error: InputError) -> None:
        if not stop.depth:
            raise InputError(f"{stop.request.url}: {error}") from error
        self._walk.lose(stop.request.url, error)

    def tell_limits(self, also_waiting: int = 0) -> bool:
        """At the end. Whether a limit has left pages out."""
        if waiting := len(self.waiting) + also_waiting:
            self._walk.cut(waiting)
        if self._too_deep:
            self._walk.note(
                _("Navigation stopped at its limit of %(limit)s steps from the start, with %(count)s more waiting.")
                % {"limit": grouped(self._walk.journey.max_depth or 0), "count": grouped(len(self._too_deep))}
            )
        return bool(waiting or self._too_deep)
