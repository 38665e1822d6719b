"""`mob add`: saved pages and crawls into a collection."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mob.cli.batch import Batch, print_line, progress
from mob.startup import start_django

if TYPE_CHECKING:
    from repository.capturing.ordering import Order
    from repository.models import Capture


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="FILE...")
@click.option("--collection", default="default", show_default=True, help="It is made if it does not exist.")
@click.option("--private", is_flag=True, help="Make the new collection for members only.")
@click.option("--offline", is_flag=True, help="Load nothing from the network.")
@click.option("--no-wait", is_flag=True, help="Leave the capturing to a server or worker.")
def command(paths: tuple[str, ...], collection: str, private: bool, offline: bool, no_wait: bool) -> None:
    """Capture saved pages into a collection.

    FILE is an HTML, MHTML or WARC file, or a folder of them. Each page gives a line of JSON. Repeating the command
    adds nothing, and tries the failed pages again.
    """
    start_django()
    from mob.cli.stored_work import finish_job
    from pageseg.html_files import find_files
    from repository.capturing.making import browser
    from repository.capturing.ordering import LIST_PRIORITY, Order, job_of
    from repository.collections import get_or_add_collection

    batch = Batch()
    files = list(find_files(paths, batch.fail))
    if not any(Path(file).exists() for file in files):
        raise click.UsageError("None of these is a page, or a folder with one. Check the paths.")
    target, is_new = get_or_add_collection(collection, public=not private)
    if is_new:
        click.echo(f"Made the {'members-only' if private else 'public'} collection {target.slug}.", err=True)
    elif private and target.public:
        raise click.UsageError(f"The collection {target.slug} is public. Choose another, or leave --private out.")
    order = Order(None, target, priority=LIST_PRIORITY, offline=offline)
    with browser:
        for name, capture in progress((each for file in files for each in _order_pages(order, file, batch)), "page"):
            with batch.item(name):
                if not (no_wait or capture.is_ready):
                    finish_job(job_of(capture), show_progress=False)
                    capture.refresh_from_db()
                print_line({"file": name, "capture": str(capture.pk), "status": capture.status})
    batch.finish()


def _order_pages(order: Order, file: str, batch: Batch) -> Iterator[tuple[str, Capture]]:
    """A file with one page is captured whole. Of a crawl, which may be far too large for that, each page's HTML."""
    from django.conf import settings

    from pageseg.formats.folder import read_file
    from pageseg.html_files import read_pages
    from repository.capturing.ordering import order_file_once

    pages = read_pages([file], batch.fail)
    first = list(islice(pages, 2))
    for page in chain(first, pages):
        capture = None
        with batch.item(page.name):
            html = page.text()
            if len(first) == 1:
                capture = order_file_once(order, read_file(Path(file), settings.MOB_LIMITS) or b"", file)
            else:
                # The mark outranks whichever encoding the page itself declares.
                capture = order_file_once(order, html.encode("utf-8-sig"), "page.html", page.url)
        if capture:
            yield page.name, capture
