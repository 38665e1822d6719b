"""What every command that takes pages shares: its argument, the reading, and the report of what is not read."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from inspect import cleandoc
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mob.cli.batch import Batch
from mob.cli.terminal import say
from pageseg.errors import InputError
from pageseg.fetch import Guard, owner_guard
from pageseg.files.kinds import PAGE_SUFFIXES, suffix_of
from pageseg.files.page_read import FilePage, Notice, read_pages

if TYPE_CHECKING:
    from pageseg.formats import records

_SOURCES_HELP = (
    "A source of pages is an HTML, MHTML, WARC, ARC or WACZ file, plain or packed with gzip or zstd; a folder of them; "
    "a capture folder; a URL; or - for standard input."
)
_OFFLINE_HELP = "Load nothing from the network. A saved page goes without what it links to, and an address is refused."
_PRIVATE_HELP = "Let pages reach loopback and private addresses. Without it, only a URL that is at one may."


def takes_pages(*names: str, many: bool = True, required: bool = True) -> Callable[[Any], Callable[..., None]]:
    """The arguments that name sources, and the network's flags. The command takes `guard`, which is None offline."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.option("--offline", is_flag=True, help=_OFFLINE_HELP)
        @click.option("--allow-private-addresses", is_flag=True, help=_PRIVATE_HELP)
        @wraps(command)
        def guarded(*, offline: bool, allow_private_addresses: bool, **arguments: Any) -> None:
            command(guard=owner_guard(offline=offline, allow_private_addresses=allow_private_addresses), **arguments)

        guarded.__doc__ = f"{cleandoc(command.__doc__ or '')}\n\n{_SOURCES_HELP}"
        count, shown = (-1, "SOURCE...") if many else (1, None)
        for name in reversed(names):
            click.argument(name, nargs=count, required=required, metavar=shown)(guarded)
        return guarded

    return decorate


def read_unless_page(path: Path, wanted: str) -> bytes:
    """The file that stands before the pages. Where that was forgotten, the first page is in its place."""
    if suffix_of(path.name) in PAGE_SUFFIXES:
        raise InputError(f"{path} is named like a page. Give {wanted} first, and then the pages.")
    return path.read_bytes()


def place_of(file: str, url: str) -> dict[str, str]:
    """How a line of results names its page."""
    return {"file": file} | ({"url": url} if url else {})


def tell(name: object, notes: Iterable[str]) -> None:
    for note in notes:
        say(f"Note: {name}: {note}")


class PageBatch(Batch):
    def skip(self, name: str, reason: str) -> None:
        """What a folder or a crawl holds besides pages is named, but is no failure."""
        if isinstance(reason, Notice):
            tell(name, [reason])
        else:
            self.fail(name, reason)

    def notice(self, notice: "records.Notice") -> None:
        """From the reader of a data set."""
        if notice.is_error:
            self.fail(notice.place, notice.message)
        else:
            say(f"Note: {notice}")

    def read(self, sources: Iterable[str], guard: Guard | None, **options: Any) -> Iterator[FilePage]:
        """For a command that works on the HTML alone. `options` are those of `read_pages`."""
        for page in read_pages(sources, self.skip, guard=guard, **options):
            tell(page.name, page.notes)
            yield page
