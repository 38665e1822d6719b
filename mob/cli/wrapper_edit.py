"""`mob wrapper edit`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from mob.cli.batch import progress
from mob.cli.out_file import ensure_replaceable
from mob.cli.page_batch import PageBatch, takes_pages
from mob.cli.pair_option import Pairs, pair_option
from mob.cli.value_types import EXISTING_FILE, FILE
from mob.cli.wrapper_file import load_wrapper, save_and_tell
from pageseg.fetch import Guard
from pageseg.mining.wrappers import (
    Extraction,
    Extractor,
    Wrapper,
    by_examples,
    edit_fields,
)
from pageseg.mining.wrappers.field_edit import without_drops
from pageseg.mining.wrappers.pattern import FieldType


def _names_option(flag: str, text: str) -> Any:
    return click.option(flag, multiple=True, metavar="NAME", help=f"{text} May be repeated, or list names with commas.")


def _names(given: Sequence[str], wrapper: Wrapper) -> list[str]:
    known = wrapper.named_parts()
    return [name.strip() for text in given for name in ([text] if text in known else text.strip(", ").split(","))]


@click.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=EXISTING_FILE)
@takes_pages("files", required=False)
@pair_option("--example", "examples", "NAME=VALUE", "Name and keep the field that has this value.")
@pair_option("--rename", "rename", "OLD=NEW", "Rename a field or a set.")
@_names_option("--keep", "Keep only these fields.")
@_names_option("--drop", "Leave a field or a set out of the data.")
@_names_option("--restore", "Bring a dropped one back.")
@pair_option("--type", "types", "NAME=TYPE", f"Give a field a type: {', '.join(FieldType)}.")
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
    if any(dict(pairs)[name] != value for pairs in (rename, types) for name, value in pairs):
        raise click.UsageError("A field is given two names, or two types. Leave one out.")
    if out:
        ensure_replaceable(out, "a wrapper")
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
    save_and_tell(edited, out or wrapper_file)
    batch.finish()


def _extractions(wrapper: Wrapper, files: Sequence[str], batch: PageBatch, guard: Guard | None) -> Iterator[Extraction]:
    extractor = Extractor(without_drops(wrapper))
    for page in progress(batch.read(files, guard), "page"):
        with batch.item(page.name):
            yield extractor.extract(page.text(), page.url)
