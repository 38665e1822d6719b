import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from mob.cli.batch import progress
from mob.cli.out_file import ensure_replaceable
from mob.cli.page_batch import PageBatch, takes_pages
from mob.cli.pair_option import Pairs, pair_option
from mob.cli.terminal import print_text, say
from mob.cli.value_types import EXISTING_FILE, FILE, one_of
from mob.cli.walk_options import takes_journey, walk_of
from mob.cli.wrapper_edit import edit
from mob.cli.wrapper_file import load_wrapper, row_in_words, save_and_tell
from mob.cli.wrapper_output import LineOutput, TableOutput
from pageseg.fetch import Guard
from pageseg.files.page_read import FilePage
from pageseg.mining.site_walk import Journey
from pageseg.mining.wrappers import (
    Extraction,
    Extractor,
    MisfitError,
    Table,
    Wrapper,
    by_examples,
    json_schema,
    schema_tree,
)
from pageseg.mining.wrappers.data_keys import data_keys, kept_fields, record_sets
from pageseg.mining.wrappers.list_walk import ListWalk
from pageseg.mining.wrappers.pattern import PAGE
from pageseg.mining.wrappers.samples import learn_from_trees
from pageseg.mining.wrappers.tree import PageNode, read_tree

_MOST_WALKED_PAGES = 1000


def _check_sources(files: Sequence[str], journey: Journey | None) -> None:
    if bool(files) == bool(journey):
        raise click.UsageError("Give either pages as SOURCE, or a list's address as --start.")


_no_items = click.option("--no-items", is_flag=True, help="With --start, do not visit each item's own page.")
command = click.Group("wrapper")


@command.command()
@takes_pages("files", required=False)
@takes_journey(max_pages=_MOST_WALKED_PAGES)
@_no_items
@click.option("--out", required=True, type=FILE, help="The wrapper to write, as JSON.")
@pair_option("--example", "examples", "NAME=VALUE", "Name the field that has this value, and keep only such fields.")
@click.option("--addresses", is_flag=True, help="Make fields of the targets of links and images too.")
def learn(
    files: tuple[str, ...],
    out: Path,
    examples: Pairs,
    addresses: bool,
    no_items: bool,
    journey: Journey | None,
    delay: float,
    guard: Guard | None,
) -> None:
    """Learn a wrapper from two or more pages of one template, or from one page with repeated records."""
    _check_sources(files, journey)
    ensure_replaceable(out, "a wrapper")
    addresses |= any(value.startswith(("http://", "https://", "/")) for _name, value in examples)
    batch = PageBatch()
    if journey and guard:
        lists = ListWalk(walk_of(journey, guard, batch))
        wrapper, pages = lists.apply(lists.learn(addresses=addresses, items=not no_items), items=not no_items)
        samples: Iterator[Extraction] = (page.extraction for page in islice(pages, 1) if page.extraction)
    else:
        wrapper, samples = _learned(batch.read(files, guard, delay=delay), addresses, batch)
    save_and_tell(by_examples(wrapper, examples, samples, only=True) if examples else wrapper, out)
    batch.finish()


def _learned(pages: Iterable[FilePage], addresses: bool, batch: PageBatch) -> tuple[Wrapper, Iterator[Extraction]]:
    """The wrapper, and what it finds on its samples, should that be asked for."""
    names: list[str] = []
    samples: dict[int, tuple[str, str]] = {}

    def trees() -> Iterator[PageNode]:
        for page in progress(pages, "page"):
            with batch.item(page.name):
                tree = read_tree(html := page.text(), page=len(names))
                samples[len(names)] = html, page.url
                names.append(page.name)
                yield tree

    def leave_out(index: int) -> None:
        del samples[index]
        say(f"Note: {names[index]} has another template than the rest, and was left out.")

    def extractions() -> Iterator[Extraction]:
        extractor = Extractor(wrapper)
        for html, url in samples.values():
            with suppress(MisfitError):
                yield extractor.extract(html, url)

    wrapper = learn_from_trees(trees(), addresses=addresses, on_stranger=leave_out)
    return wrapper, extractions()


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=EXISTING_FILE)
@takes_pages("files", required=False)
@takes_journey(max_pages=_MOST_WALKED_PAGES)
@_no_items
@click.option(
    "--format", "output", type=one_of("jsonl", "csv"), default="jsonl", show_default=True, help="What to print."
)
@click.option("--records", metavar="SET", help="In CSV, a row for each record of this set. 'page' gives one a page.")
@click.option("--as-written", is_flag=True, help="Give only the pages' texts, and no typed values.")
@click.option("--trim-labels", is_flag=True, help='Give "$5" where one piece of text says "Price: $5".')
def apply(
    wrapper_file: Path,
    files: tuple[str, ...],
    output: str,
    records: str | None,
    as_written: bool,
    trim_labels: bool,
    no_items: bool,
    journey: Journey | None,
    delay: float,
    guard: Guard | None,
) -> None:
    """Extract the data of each page, as a line {"file", "data", "normalised", "notes"} or as CSV.

    A page that does not fit the wrapper is reported, and its "data" is null.
    """
    _check_sources(files, journey)
    wrapper = load_wrapper(wrapper_file)
    if records and output != "csv":
        raise click.UsageError("--records chooses the rows of a table. Add --format csv.")

    wants_items = any(key.of_item for key in kept_fields(data_keys(wrapper)))
    needs_items = wrapper.rows not in (PAGE, *record_sets(replace(wrapper, item=None)))
    if wants_items and needs_items and (no_items or not journey):
        raise click.UsageError(
            "All the kept fields of a row are on the items' own pages. "
            "Give --start without --no-items, or restore a field of the list."
        )

    def output_of(applied: Wrapper) -> LineOutput | TableOutput:
        if output == "csv":
            return TableOutput(Table(applied, records, as_written=as_written))
        return LineOutput(applied, as_written=as_written)

    batch = PageBatch()
    if journey and guard:
        lists = ListWalk(walk_of(journey, guard, batch))
        # Where all their fields are dropped, the items' pages would be fetched for nothing.
        items = (wants_items or not wrapper.item) and not no_items
        wrapper, pages = lists.apply(wrapper, items=items, trim_labels=trim_labels)
        out = output_of(wrapper)
        for walked in progress(pages, "page"):
            if walked.extraction:
                out.page(walked.url, walked.url, walked.extraction)
            else:
                out.misfit(walked.url, walked.url, walked.error)
    else:
        if wants_items and not no_items:
            say("Note: The items' own pages are joined only with --start, so their fields are left out.")
        out = output_of(replace(wrapper, item=None))
        _apply_to_sources(
            Extractor(wrapper, trim_labels=trim_labels), batch.read(files, guard, delay=delay), out, batch
        )
    out.finish()
    batch.finish()


def _apply_to_sources(
    extractor: Extractor, pages: Iterable[FilePage], out: LineOutput | TableOutput, batch: PageBatch
) -> None:
    for page in progress(pages, "page"):
        with batch.item(page.name):
            try:
                out.page(page.file, page.name, extractor.extract(page.text(), page.url))
            except MisfitError as error:
                out.misfit(page.file, page.url, str(error))
                raise


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=EXISTING_FILE)
def show(wrapper_file: Path) -> None:
    """Print what a row is, and the schema as a tree, with each field's type and an example."""
    wrapper = load_wrapper(wrapper_file)
    print_text(f"A row is {row_in_words(wrapper)}.")
    if any(part.dropped for part in wrapper.parts()):
        print_text(f"Kept: {', '.join(key.name for key in kept_fields(data_keys(wrapper)))}.")
    print_text("\n".join(schema_tree(wrapper).outline()))


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=EXISTING_FILE)
def schema(wrapper_file: Path) -> None:
    """Print the JSON Schema of the "data" that `apply` gives."""
    print_text(json.dumps(json_schema(load_wrapper(wrapper_file)), indent=2, ensure_ascii=False))


command.add_command(edit)
