import json
from collections.abc import Iterator
from pathlib import Path

import click

from mob.cli.batch import progress
from mob.cli.page_batch import PageBatch, place_of, takes_pages
from mob.cli.terminal import print_line, print_text, say
from mob.cli.value_types import FILE, one_of
from pageseg.fetch import Guard
from pageseg.mining.wrappers import Extractor, MisfitError, Wrapper, edit_fields, json_schema, schema_tree
from pageseg.mining.wrappers.samples import learn_from_trees
from pageseg.mining.wrappers.table import Table, chosen_records
from pageseg.mining.wrappers.tree import PageNode, read_tree
from pageseg.mining.wrappers.wrapper_json import read_wrapper, write_wrapper


def _load(path: Path) -> Wrapper:
    return read_wrapper(path.read_bytes(), str(path))


def _save(wrapper: Wrapper, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_wrapper(wrapper))


command = click.Group("wrapper")


@command.command()
@takes_pages("files")
@click.option("--out", required=True, type=FILE, help="The wrapper to write, as JSON.")
@click.option("--addresses", is_flag=True, help="Make fields of the targets of links and images too.")
def learn(files: tuple[str, ...], out: Path, addresses: bool, guard: Guard | None) -> None:
    """Learn a wrapper from two or more pages of one template, or from one page with repeated records."""
    batch = PageBatch()
    names: list[str] = []

    def trees() -> Iterator[PageNode]:
        for page in progress(batch.read(files, guard), "page"):
            with batch.item(page.name):
                tree = read_tree(page.text(), page=len(names), addresses=addresses)
                names.append(page.name)
                yield tree

    def report_stranger(index: int) -> None:
        say(f"Note: {names[index]} has another template than the rest, and was left out.")

    wrapper = learn_from_trees(trees(), addresses=addresses, on_stranger=report_stranger)
    _save(wrapper, out)
    fields = len({field.name for field in wrapper.root.fields()})
    say(f"Wrote {out} (pages: {wrapper.pages}, fields: {fields}). See `mob wrapper show {out}`.")
    batch.finish()


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=FILE)
@takes_pages("files")
@click.option("--format", "output", type=one_of("jsonl", "csv"), default="jsonl")
@click.option("--records", metavar="SET", help="In CSV, a row for each record of this set. 'page' gives one a page.")
@click.option("--trim-labels", is_flag=True, help='Give "$5" where one piece of text says "Price: $5".')
def apply(
    wrapper_file: Path, files: tuple[str, ...], output: str, records: str | None, trim_labels: bool, guard: Guard | None
) -> None:
    """Extract the data of each page, as a line {"file", "data"} or as CSV.

    A page that does not fit the wrapper is reported, and its "data" is null.
    """
    wrapper = _load(wrapper_file)
    if records and output != "csv":
        raise click.UsageError("--records chooses the rows of a table. Add --format csv.")
    table = Table(wrapper, chosen_records(wrapper, records))
    extractor = Extractor(wrapper, trim_labels=trim_labels)
    if output == "csv":
        print_text(table.csv_header("file", "url"), end="")
    batch = PageBatch()
    for page in progress(batch.read(files, guard), "page"):
        origin = place_of(page.file, page.url)
        with batch.item(page.name):
            try:
                data = extractor.extract(page.text()).data
            except MisfitError as error:
                if output == "jsonl":
                    print_line({**origin, "data": None, "error": str(error)})
                raise
            if output == "csv":
                print_text(table.csv_lines(data, page.file, page.url), end="")
            else:
                print_line({**origin, "data": data})
    batch.finish()


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=FILE)
def show(wrapper_file: Path) -> None:
    """Print the schema as a tree, with an example of each field."""
    print_text("\n".join(schema_tree(_load(wrapper_file)).outline()))


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=FILE)
def schema(wrapper_file: Path) -> None:
    """Print the JSON Schema of the "data" that `apply` gives."""
    print_text(json.dumps(json_schema(_load(wrapper_file)), indent=2, ensure_ascii=False))


@command.command()
@click.argument("wrapper_file", metavar="WRAPPER", type=FILE)
@click.option("--rename", multiple=True, metavar="OLD=NEW", help="Rename a field or a set. May be repeated.")
@click.option("--drop", multiple=True, metavar="NAME", help="Leave a field or a set out of the data. May be repeated.")
@click.option("--restore", multiple=True, metavar="NAME", help="Bring a dropped one back. May be repeated.")
@click.option("--out", type=FILE, help="Where to write the result.  [default: WRAPPER itself]")
def edit(
    wrapper_file: Path, rename: tuple[str, ...], drop: tuple[str, ...], restore: tuple[str, ...], out: Path | None
) -> None:
    """Rename or drop fields."""
    if not (rename or drop or restore) or not all("=" in pair for pair in rename):
        raise click.UsageError("Give --rename OLD=NEW, --drop NAME or --restore NAME.")
    names = {old.strip(): new for old, _, new in (pair.partition("=") for pair in rename)}
    _save(edit_fields(_load(wrapper_file), rename=names, drop=drop, restore=restore), out or wrapper_file)
