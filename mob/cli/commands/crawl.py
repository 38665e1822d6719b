from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from mob.cli import BadInput
from mob.cli.batch import Batch
from mob.cli.capture_flags import view_options, width_option
from mob.cli.crawl_progress import CrawlProgress
from mob.cli.crawl_starts import names_a_file, plan_from
from mob.cli.terminal import print_line, say
from mob.cli.value_types import FILE, NumberRange
from pageseg.address_keys import address_of
from pageseg.capture.browser import Browser
from pageseg.capture.options import CaptureOptions, ChromiumMissing
from pageseg.capture.origins import of_answer
from pageseg.crawler.archive_crawl import Order, Report, crawl_to_archive
from pageseg.crawler.leads import State, skip_reasons
from pageseg.fetch import Guard
from pageseg.fetch.request import Fetched
from pageseg.snapshot import Snapshot


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="URL...")
@click.option("--out", required=True, type=FILE, help="The archive to write: NAME.warc.gz, or NAME.warc.")
@click.option("--overwrite", is_flag=True, help="Replace that file, and the unfinished work of another crawl on it.")
@click.option("--max-pages", type=click.IntRange(1), help="The most pages to take.  [default: all]")
@click.option("--max-depth", type=click.IntRange(0), help="The most links from a start. 0 follows none.")
@click.option(
    "--delay", default=1.0, show_default=True, type=NumberRange(0, 600), help="Seconds between requests to a site."
)
@click.option("--include", multiple=True, metavar="PATTERN", help="Take only addresses that hold one of these.")
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out addresses that hold one of these.")
@click.option("--allow-host", multiple=True, metavar="HOST", help="Another host that links may lead to.")
@click.option("--no-files", is_flag=True, help="Leave out the pages' style sheets, scripts, pictures and fonts.")
@click.option(
    "--allow-private-addresses",
    is_flag=True,
    help="Let the crawl reach loopback and private addresses. Without it, only a start that is at one may.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--render", is_flag=True, help="Run each page's scripts in Chromium. The options below need it.")
@view_options
@width_option
@click.option("--hide", multiple=True, metavar="SELECTOR", help="Hide the elements that match. May be repeated.")
@click.option("--keep-cookie-dialogs", is_flag=True, help="Leave cookie dialogs in the rendered pages.")
def command(
    sources: tuple[str, ...],
    out: Path,
    overwrite: bool,
    max_pages: int | None,
    max_depth: int | None,
    delay: float,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    allow_host: tuple[str, ...],
    no_files: bool,
    allow_private_addresses: bool,
    as_json: bool,
    render: bool,
    **shown: Any,
) -> None:
    """URL is the address of a page, a sitemap or a feed; or a file, or - for standard input, that holds a sitemap, a
    feed or a list of addresses. The crawl stays on their sites, and follows robots.txt.

    A PATTERN is a part of an address, with * for any text and a last $ for its end. --include, --exclude and
    --allow-host may be repeated.

    If the crawl is stopped, run the same command again to go on.
    """
    render_flags = {f"--{name.replace('_', '-')}": value for name, value in shown.items()}
    if not render and (needless := [flag for flag, value in render_flags.items() if value]):
        raise click.UsageError(f"{needless[0]} needs --render.")
    if render and no_files:
        raise click.UsageError("A rendered page is stored with its files. Give either --render or --no-files.")
    options = _capture_options(**shown)
    plan = plan_from(
        sources, max_pages=max_pages, max_depth=max_depth, include=include, exclude=exclude, hosts=allow_host
    )
    guard = Guard(allow_private=allow_private_addresses, is_owners=True)
    with Browser() as browser, CrawlProgress() as progress:
        renderer = partial(_render, browser, options) if render else None
        order = Order(plan, guard, delay, not no_files, renderer, render_flags)
        try:
            report = crawl_to_archive(order, out, progress, overwrite=overwrite)
        except KeyboardInterrupt:
            progress.stopped()
            raise
    _tell(report, out, as_json=as_json)
    led_nowhere = report.counts.keys() <= {State.PAGE, State.FILE, State.LOST_FILE, State.OTHER_SITE}
    if led_nowhere and report.counts[State.PAGE] == 1 and not render and max_depth != 0:
        say("The page links to no other of its site. If scripts make its links, give --render.")
    typed = {address_of(source).key: source for source in sources if not names_a_file(source)}
    with Batch() as batch:
        for lead in report.failed_starts:
            if lead.key in typed:
                batch.fail(typed[lead.key], lead.detail or f"{skip_reasons()[lead.state]}.")


def _capture_options(*, device: Any, keep_cookie_dialogs: bool, **same: Any) -> CaptureOptions:
    return CaptureOptions(device=device or "desktop", hide_cookie_dialogs=not keep_cookie_dialogs, **same)


def _render(browser: Browser, options: CaptureOptions, answer: Fetched, guard: Guard) -> Snapshot:
    try:
        return browser.capture(of_answer(answer, options.view), replace(options, guard=guard))
    except ChromiumMissing as error:
        # As an InputError it would fail this page, and then every other.
        raise BadInput(str(error)) from error


def _tell(report: Report, out: Path, *, as_json: bool) -> None:
    reasons, pages = skip_reasons(), report.counts[State.PAGE]
    skipped = {state: report.counts[state] for state in reasons if state in report.counts}
    if as_json:
        listed = report.skipped_list and str(report.skipped_list)
        print_line({"out": str(out), "pages": pages, "skipped": skipped, "skipped_list": listed})
        return
    say(f"Pages written to {out}: {pages:,}")
    say(f"Skipped: {sum(skipped.values()):,}" + (f", listed in {report.skipped_list}" if skipped else ""))
    for state, count in skipped.items():
        say(f"{count:>9,}  {reasons[state]}")
    if State.WAITING in skipped:
        say("To go on, run the command again with a higher --max-pages, or with none.")
    elif report.can_go_on:
        say("To ask again for the pages that gave no usable answer, run the same command again.")
