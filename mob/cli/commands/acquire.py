import runpy
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from mob.cli.batch import progress
from mob.cli.out_file import write_file
from mob.cli.page_batch import PageBatch, place_of, read_unless_page, takes_pages
from mob.cli.terminal import print_line, print_text, say
from mob.cli.value_types import EXISTING_FILE, FILE, one_of
from mob.cli.walk_options import takes_journey
from pageseg.fetch import Guard
from pageseg.mining.acquisition import Acquired, Acquirer, Document, read_ontology
from pageseg.mining.acquisition.domain import Domain
from pageseg.mining.acquisition.lazy_browser import Renderer
from pageseg.mining.acquisition.navigation import navigate
from pageseg.mining.acquisition.table import Table, shaped
from pageseg.mining.site_walk import Journey

_RDF_SUFFIXES = {".ttl": "turtle", ".jsonld": "json-ld", ".json": "json-ld"}


def _note(message: str) -> None:
    say(f"Note: {message}")


def _check_rdf_name(_context: click.Context, _parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in _RDF_SUFFIXES:
        raise click.BadParameter(
            "end the name in .ttl for Turtle, or in .jsonld for JSON-LD. "
            "The rows are printed: save them with > FILE, and --format csv for a table."
        )
    return path


def _register_operators(path: Path) -> None:
    try:
        runpy.run_path(str(path))
    except Exception as error:
        raise click.BadParameter(f"{path} fails to load ({error}). Correct it.", param_hint="--operators") from error


def _documents(sources: tuple[str, ...], delay: float, guard: Guard | None, batch: PageBatch) -> Iterator[Document]:
    for page in batch.read(sources, guard, delay=delay):
        with batch.item(page.name):
            document = Document(page.text(), name=page.file, url=page.url)
            document.guard = page.guard
            if page.url:
                document.load_archive = page.load_archive
            yield document


def _record(result: Acquired) -> dict[str, Any]:
    document, page = result.document, result.document.page
    item = {"item": document.item, "item_url": document.url} if document.item else {}
    values = {"data": result.data, "normalised": shaped(result.data, result.normalised), "notes": result.notes}
    return {**place_of(page.name, page.url), **item, **values}


def _add(domain: Domain, result: Acquired) -> None:
    document, page = result.document, result.document.page
    if document.item:
        domain.add(result.normalised, document.url, listed_on=page.url or page.name)
    else:
        domain.add(result.normalised, page.url or page.metadata.address)


@click.command()
@click.argument("ontology_file", metavar="ONTOLOGY", type=EXISTING_FILE)
@takes_pages("files", required=False)
@click.option(
    "--strategy",
    type=one_of("beam", "greedy"),
    default="beam",
    show_default=True,
    help="Keep the best few hypotheses after each piece, or one.",
)
@click.option("--domain", "domain_file", type=EXISTING_FILE, help="The known instances, as Turtle or JSON-LD.")
@click.option("--out", type=FILE, callback=_check_rdf_name, help="Write the filled domain: NAME.ttl or NAME.jsonld.")
@click.option(
    "--operators", multiple=True, type=EXISTING_FILE, help="A Python file that registers operators of your own."
)
@click.option("--render", is_flag=True, help="Lay out every page in Chromium, for the weighted visual relations too.")
@click.option(
    "--format", "format_name", type=one_of("jsonl", "csv"), default="jsonl", show_default=True, help="What to print."
)
@click.option(
    "--rows",
    type=one_of("items", "page"),
    default="items",
    show_default=True,
    help="What a list page gives: a row for each of its items, or one like any other page.",
)
@takes_journey()
@click.option("--query", default="", help="What to type into the site's search form.")
@click.option("--start-at", default="", metavar="DOCUMENT", help="Which of the ontology's documents the start is.")
def command(
    ontology_file: Path,
    files: tuple[str, ...],
    strategy: str,
    domain_file: Path | None,
    out: Path | None,
    operators: tuple[Path, ...],
    render: bool,
    format_name: str,
    rows: str,
    journey: Journey | None,
    query: str,
    start_at: str,
    delay: float,
    guard: Guard | None,
) -> None:
    """Prints a line {"file", "data", "normalised", "evidence"} for each page, or for each item of a list page. Pages
    of one site support each other, so give them in one call.
    """
    if bool(files) == bool(journey):
        raise click.UsageError("Give either the pages as SOURCE..., or --start URL.")
    for path in operators:
        _register_operators(path)
    ontology = read_ontology(read_unless_page(ontology_file, "the ontology"), str(ontology_file))
    domain = Domain(ontology, domain_file.read_bytes() if domain_file else b"", str(domain_file))
    known = domain.size
    batch = PageBatch()
    with Renderer(_note) as renderer:
        acquirer = Acquirer(
            ontology,
            strategy=strategy,
            known=domain.known_values(),
            render=renderer.layout,
            render_all=render,
            lists=rows == "items",
            on_note=_note,
        )
        documents = _documents(files, delay, guard, batch)
        if journey and guard:
            journey = replace(journey, query=query, start_at=start_at)
            documents = navigate(
                ontology, journey, guard, run_scripts=renderer.run_scripts, on_note=_note, on_loss=batch.fail
            )
        table = Table(ontology) if format_name == "csv" else None
        results = acquirer.acquire(progress(documents, "page"), lambda page, error: batch.fail(page.name, str(error)))
        first = list(islice(results, 1))  # A run that is refused at its start prints nothing.
        if table:
            print_text(table.csv_header(), end="")
        for result in chain(first, results):
            record = _record(result)
            if table:
                print_text(table.csv_line(record), end="")
            else:
                print_line(record | {"evidence": result.evidence})
            if out:
                _add(domain, result)
    if out:
        write_file(out, domain.serialize(_RDF_SUFFIXES[out.suffix.lower()]))
        say(f"Wrote {out} (instances: {domain.size}, new: {domain.size - known}).")
    batch.finish()
