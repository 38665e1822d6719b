"""`mob wrapper`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mob.cli.batch import Batch, print_line, progress

if TYPE_CHECKING:
    from pageseg.mining.wrappers import Wrapper

_FILE = click.Path(dir_okay=False, path_type=Path)


def _load(path: Path) -> Wrapper:
    from pageseg.mining.wrappers.wrapper_json import read_wrapper

    return read_wrapper(path.read_bytes(), str(path))


def _save(wrapper: Wrapper, path: Path) -> None:
    from pageseg.mining.wrappers.wrapper_json import write_wrapper

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_wrapper(wrapper))


@click.group(name="wrapper")
def command() -> None:
    """Learn a site's template without labels, and extract its data."""


@command.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--out", required=True, type=_FILE, help="The wrapper to write, as JSON.")
@click.option("--addresses", is_flag=True, help="Make fields of the targets of links and images too.")
def learn(files: tuple[str, ...], out: Path, addresses: bool) -> None:
    """Learn a wrapper from two or more pages of one template, or from one page with repeated records.

    FILE is an HTML, MHTML or WARC file, or a folder of them.
    """
    from pageseg.files.page_read import read_pages
    from pageseg.mining.wrappers.samples import learn_from_trees
    from pageseg.mining.wrappers.tree import PageNode, read_tree

    batch = Batch()
    names: list[str] = []

    def trees() -> Iterator[PageNode]:
        for page in progress(read_pages(files, batch.fail), "page"):
            with batch.item(page.name):
                tree = read_tree(page.text(), page=len(names), addresses=addresses)
                names.append(page.name)
                yield tree

    def report_stranger(index: int) -> None:
        click.echo(f"Note: {names[index]} has another template than the rest, and was left out.", err=True)

    wrapper = learn_from_trees(trees(), addresses=addresses, on_stranger=report_stranger)
    _save(wrapper, out)
    fields = len({field.name for field in wrapper.root.fields()})
    click.echo(f"Wrote {out} (pages: {wrapper.pages}, fields: {fields}). See `mob wrapper show {out}`.", err=True)
    batch.finish()


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=_FILE)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--format", "output", type=click.Choice(["jsonl", "csv"], case_sensitive=False), default="jsonl")
@click.option("--records", metavar="SET", help="In CSV, a row for each record of this set. 'page' gives one a page.")
@click.option("--trim-labels", is_flag=True, help='Give "$5" where one piece of text says "Price: $5".')
def apply(wrapper_file: Path, files: tuple[str, ...], output: str, records: str | None, trim_labels: bool) -> None:
    """Extract the data of each page, as a line {"file", "data"} or as CSV.

    A page that does not fit the wrapper is reported, and its "data" is null.
    """
    from pageseg.files.page_read import read_pages
    from pageseg.mining.wrappers import Extractor, MisfitError
    from pageseg.mining.wrappers.table import Table, chosen_records

    wrapper = _load(wrapper_file)
    if records and output != "csv":
        raise click.UsageError("--records chooses the rows of a table. Add --format csv.")
    table = Table(wrapper, chosen_records(wrapper, records))
    extractor = Extractor(wrapper, trim_labels=trim_labels)
    if output == "csv":
        click.echo(table.csv_header("file", "url").encode(errors="replace"), nl=False)
    batch = Batch()
    for page in progress(read_pages(files, batch.fail), "page"):
        origin = {"file": page.file} | ({"url": page.url} if page.url else {})
        with batch.item(page.name):
            try:
                data = extractor.extract(page.text()).data
            except MisfitError as error:
                if output == "jsonl":
                    print_line({**origin, "data": None, "error": str(error)})
                raise
            if output == "csv":
                click.echo(table.csv_lines(data, page.file, page.url).encode(errors="replace"), nl=False)
            else:
                print_line({**origin, "data": data})
    batch.finish()


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=_FILE)
def show(wrapper_file: Path) -> None:
    """Print the schema as a tree, with an example of each field."""
    from pageseg.mining.wrappers import schema_tree

    click.echo("\n".join(schema_tree(_load(wrapper_file)).outline()).encode(errors="replace"))


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=_FILE)
def schema(wrapper_file: Path) -> None:
    """Print the JSON Schema of the "data" that `apply` gives."""
    from pageseg.mining.wrappers import json_schema

    click.echo(json.dumps(json_schema(_load(wrapper_file)), indent=2, ensure_ascii=False).encode(errors="replace"))


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=_FILE)
@click.option("--rename", multiple=True, metavar="OLD=NEW", help="Rename a field or a set. May be repeated.")
@click.option("--drop", multiple=True, metavar="NAME", help="Leave a field or a set out of the data. May be repeated.")
@click.option("--restore", multiple=True, metavar="NAME", help="Bring a dropped one back. May be repeated.")
@click.option("--out", type=_FILE, help="Where to write the result.  [default: WRAPPER itself]")
def edit(
    wrapper_file: Path, rename: tuple[str, ...], drop: tuple[str, ...], restore: tuple[str, ...], out: Path | None
) -> None:
    """Rename or drop fields."""
    from pageseg.mining.wrappers import edit_fields

    if not (rename or drop or restore) or not all("=" in pair for pair in rename):
        raise click.UsageError("Give --rename OLD=NEW, --drop NAME or --restore NAME.")
    names = {old.strip(): new for old, _, new in (pair.partition("=") for pair in rename)}
    _save(edit_fields(_load(wrapper_file), rename=names, drop=drop, restore=restore), out or wrapper_file)
