import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import click

from mob.cli.batch import progress
from mob.cli.page_batch import PageBatch, takes_pages
from mob.cli.terminal import print_text, say
from mob.cli.value_types import FILE, one_of
from mob.cli.walk_options import takes_journey, walk_of
from mob.cli.wrapper_file import load_wrapper, save_wrapper
from mob.cli.wrapper_output import LineOutput, TableOutput
from pageseg.fetch import Guard
from pageseg.mining.site_walk import Journey
from pageseg.mining.wrappers import (
    Extraction,
    Extractor,
    MisfitError,
    Table,
    Wrapper,
    by_examples,
    edit_fields,
    json_schema,
    schema_tree,
)
from pageseg.mining.wrappers.data_keys import data_keys, kept_fields
from pageseg.mining.wrappers.field_edit import without_drops
from pageseg.mining.wrappers.list_walk import ListWalk
from pageseg.mining.wrappers.pattern import PAGE, FieldType
from pageseg.mining.wrappers.samples import learn_from_trees
from pageseg.mining.wrappers.tree import PageNode, read_tree

_MOST_WALKED_PAGES = 1000
Pairs = list[tuple[str, str]]


def _pairs(_context: click.Context, option: click.Parameter, given: Sequence[str]) -> Pairs:
    for pair in given:
        if "=" not in pair:
            raise click.BadParameter(f'"{pair}" has no "=". Write {option.metavar}.')
    return [(name.strip(), value.strip()) for name, _, value in (pair.partition("=") for pair in given)]


def _pair_option(flag: str, name: str, metavar: str, text: str) -> Any:
    return click.option(flag, name, multiple=True, metavar=metavar, callback=_pairs, help=f"{text} May be repeated.")


def _names_option(flag: str, text: str) -> Any:
    return click.option(flag, multiple=True, metavar="NAME", help=f"{text} May be repeated, or list names with commas.")


def _names(given: Sequence[str], wrapper: Wrapper) -> list[str]:
    known = wrapper.named_parts()
    return [name.strip() for text in given for name in ([text] if text in known else text.strip(", ").split(","))]


def _check_sources(files: Sequence[str], journey: Journey | None) -> None:
    if bool(files) == bool(journey):
        raise click.UsageError("Give either pages as SOURCE, or a list's address as --start.")


def _row(wrapper: Wrapper) -> str:
    return "a page" if wrapper.rows == PAGE else f"a record of {wrapper.rows}"


def _save(wrapper: Wrapper, path: Path) -> None:
    save_wrapper(wrapper, path)
    fields = len(kept_fields(data_keys(wrapper)))
    say(
        f"Wrote {path} (pages: {wrapper.pages}, fields: {fields}). A row is {_row(wrapper)}. "
        f"See `mob wrapper show {path}`."
    )


_no_items = click.option("--no-items", is_flag=True, help="With --start, do not visit each item's own page.")
command = click.Group("wrapper")


@command.command()
@takes_pages("files", required=False)
@takes_journey(max_pages=_MOST_WALKED_PAGES)
@_no_items
@click.option("--out", required=True, type=FILE, help="The wrapper to write, as JSON.")
@_pair_option("--example", "examples", "NAME=VALUE", "Name the field that has this value, and keep only such fields.")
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
    addresses |= any(value.startswith(("http://", "https://", "/")) for _name, value in examples)
    batch = PageBatch()
    if journey and guard:
        lists = ListWalk(walk_of(journey, guard, batch))
        wrapper, pages = lists.apply(lists.learn(addresses=addresses, items=not no_items), items=not no_items)
        samples: Iterator[Extraction] = (page.extraction for page in islice(pages, 1) if page.extraction)
    else:
        wrapper, samples = _learned(files, addresses, batch, guard)
    _save(by_examples(wrapper, examples, samples, only=True) if examples else wrapper, out)
    batch.finish()


def _learned(
    files: Sequence[str], addresses: bool, batch: PageBatch, guard: Guard | None
) -> tuple[Wrapper, Iterator[Extraction]]:
    """The wrapper, and what it finds on its samples, should that be asked for."""
    names: list[str] = []
    samples: dict[int, tuple[str, str]] = {}

    def trees() -> Iterator[PageNode]:
        for page in progress(batch.read(files, guard), "page"):
            with batch.item(page.name):
                tree = read_tree(html := page.text(), page=len(names), addresses=addresses)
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
@click.argument("wrapper_file", metavar="WRAPPER", type=FILE)
@takes_pages("files", required=False)
@takes_journey(max_pages=_MOST_WALKED_PAGES)
@_no_items
@click.option("--format", "output", type=one_of("jsonl", "csv"), default="jsonl")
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

    def output_of(applied: Wrapper) -> LineOutput | TableOutput:
        if output == "csv":
            return TableOutput(Table(applied, records, as_written=as_written))
        return LineOutput(applied, as_written=as_written)

    batch = PageBatch()
    if journey and guard:
        lists = ListWalk(walk_of(journey, guard, batch))
        wrapper, pages = lists.apply(wrapper, items=not no_items, trim_labels=trim_labels)
        out = output_of(wrapper)
        for walked in progress(pages, "page"):
            if walked.extraction:
                out.page(walked.url, walked.url, walked.extraction)
            else:
                out.misfit(walked.url, walked.url, walked.error)
    else:
        if wrapper.item and not no_items:
            say("Note: The items' own pages are joined only with --start, so their fields are left out.")
        out = output_of(replace(wrapper, item=None))
        _apply_to_sources(Extractor(wrapper, trim_labels=trim_labels), files, out, batch, guard)
    out.finish()
    batch.finish()


def _apply_to_sources(
    extractor: Extractor, files: Sequence[str], out: LineOutput | TableOutput, batch: PageBatch, guard: Guard | None
) -> None:
    for page in progress(batch.read(files, guard), "page"):
        with batch.item(page.name):
            try:
                out.page(page.file, page.name, extractor.extract(page.text(), page.url))
            except MisfitError as error:
                out.misfit(page.file, page.url, str(error))
                raise


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=FILE)
def show(wrapper_file: Path) -> None:
    """Print what a row is, and the schema as a tree, with each field's type and an example."""
    wrapper = load_wrapper(wrapper_file)
    print_text(f"A row is {_row(wrapper)}.")
    if any(part.dropped for part in wrapper.parts()):
        print_text(f"Kept: {', '.join(key.name for key in kept_fields(data_keys(wrapper)))}.")
    print_text("\n".join(schema_tree(wrapper).outline()))


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=FILE)
def schema(wrapper_file: Path) -> None:
    """Print the JSON Schema of the "data" that `apply` gives."""
    print_text(json.dumps(json_schema(load_wrapper(wrapper_file)), indent=2, ensure_ascii=False))


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=FILE)
@takes_pages("files", required=False)
@_pair_option("--example", "examples", "NAME=VALUE", "Name and keep the field that has this value.")
@_pair_option("--rename", "rename", "OLD=NEW", "Rename a field or a set.")
@_names_option("--keep", "Keep only these fields.")
@_names_option("--drop", "Leave a field or a set out of the data.")
@_names_option("--restore", "Bring a dropped one back.")
@_pair_option("--type", "types", "NAME=TYPE", f"Give a field a type: {', '.join(FieldType)}.")
@click.option("--rows", metavar="SET", help="Make each row a record of this set. 'page' makes it a page.")
@click.option("--out", type=FILE, help="Where to write the result.  [default: WRAPPER itself]")
def edit(
    wrapper_file: Path,
    files: tuple[str, ...],
    examples: Pairs,
    rename: Pairs,
    keep: tuple[str, ...],
    drop: tuple[str, ...],
    restore: tuple[str, ...],
    types: Pairs,
    rows: str | None,
    out: Path | None,
    guard: Guard | None,
) -> None:
    """Name, keep, drop or type fields, or say what a row is.

    An example is sought on the pages given as SOURCE, or else among the values that `show` prints.
    """
    if not (examples or rename or keep or drop or restore or types or rows):
        raise click.UsageError("Give --example, --rename, --keep, --drop, --restore, --type or --rows.")
    if files and not examples:
        raise click.UsageError("Pages serve only to find examples. Add --example NAME=VALUE, or leave them out.")
    wrapper, batch = load_wrapper(wrapper_file), PageBatch()
    if examples:
        wrapper = by_examples(wrapper, examples, _extractions(wrapper, files, batch, guard) if files else None)
    edited = edit_fields(
        wrapper,
        rename=dict(rename),
        keep=[*_names(keep, wrapper), *dict(examples)] if keep else None,
        drop=_names(drop, wrapper),
        restore=_names(restore, wrapper),
        types={name: field_type.lower() for name, field_type in types},
        rows=rows,
    )
    _save(edited, out or wrapper_file)
    batch.finish()


def _extractions(wrapper: Wrapper, files: Sequence[str], batch: PageBatch, guard: Guard | None) -> Iterator[Extraction]:
    extractor = Extractor(without_drops(wrapper))
    for page in progress(batch.read(files, guard), "page"):
        with batch.item(page.name):
            yield extractor.extract(page.text(), page.url)
