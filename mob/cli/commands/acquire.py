import runpy
from collections.abc import Iterator
from pathlib import Path

import click

from mob.cli.batch import progress
from mob.cli.page_batch import PageBatch, place_of, takes_pages
from mob.cli.terminal import print_line, say
from mob.cli.value_types import FILE
from pageseg.fetch import Guard
from pageseg.mining.acquisition import Acquirer, Document, read_ontology
from pageseg.mining.acquisition.domain import Domain
from pageseg.mining.acquisition.lazy_browser import Renderer
from pageseg.mining.acquisition.navigation import navigate
from pageseg.mining.site_walk import Journey

_RDF_SUFFIXES = {".ttl": "turtle", ".jsonld": "json-ld", ".json": "json-ld"}


def _note(message: str) -> None:
    say(f"Note: {message}")


def _check_rdf_name(_context: click.Context, _parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in _RDF_SUFFIXES:
        raise click.BadParameter("end the name in .ttl for Turtle, or in .jsonld for JSON-LD.")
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


@click.command()
@click.argument("ontology_file", metavar="ONTOLOGY", type=FILE)
@takes_pages("files", required=False)
@click.option("--strategy", type=click.Choice(["beam", "greedy"]), default="beam", show_default=True)
@click.option("--domain", "domain_file", type=FILE, help="The known instances, as Turtle or JSON-LD.")
@click.option("--out", type=FILE, callback=_check_rdf_name, help="Write the filled domain: NAME.ttl or NAME.jsonld.")
@click.option("--operators", multiple=True, type=FILE, help="A Python file that registers operators of your own.")
@click.option("--render", is_flag=True, help="Lay out every page in Chromium, for the weighted visual relations too.")
@click.option("--start", metavar="URL", help="Walk a site from this page, as the ontology's documents describe.")
@click.option("--query", default="", help="What to type into the site's search form.")
@click.option("--start-at", default="", metavar="DOCUMENT", help="Which of the ontology's documents the start is.")
@click.option("--allow-host", multiple=True, metavar="HOST", help="A host to visit besides the start's.")
@click.option("--max-pages", default=50, show_default=True, help="The most pages to fetch.")
@click.option(
    "--max-depth", default=10, show_default=True, type=click.IntRange(0), help="The most steps from the start."
)
@click.option(
    "--delay", default=1.0, show_default=True, type=click.FloatRange(0, 600), help="Seconds between requests."
)
def command(
    ontology_file: Path,
    files: tuple[str, ...],
    strategy: str,
    domain_file: Path | None,
    out: Path | None,
    operators: tuple[Path, ...],
    render: bool,
    start: str | None,
    query: str,
    start_at: str,
    allow_host: tuple[str, ...],
    max_pages: int,
    max_depth: int,
    delay: float,
    guard: Guard | None,
) -> None:
    """Prints a line {"file", "data", "evidence"} for each page. Pages of one site support each other, so give them in
    one call.
    """
    if bool(files) == bool(start):
        raise click.UsageError("Give either the pages as SOURCE..., or --start URL.")
    if start and guard is None:
        raise click.UsageError("--start walks a site on the network. Give saved pages, or leave --offline out.")
    for path in operators:
        _register_operators(path)
    ontology = read_ontology(ontology_file.read_bytes(), str(ontology_file))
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
            on_note=_note,
        )
        documents = _documents(files, delay, guard, batch)
        if start and guard:
            journey = Journey(start, query, start_at, allow_host, max_pages, max_depth, delay)
            documents = navigate(ontology, journey, guard, run_scripts=renderer.run_scripts, on_note=_note)
        for result in acquirer.acquire(
            progress(documents, "page"), lambda page, error: batch.fail(page.name, str(error))
        ):
            page = result.document
            print_line({**place_of(page.name, page.url), "data": result.data, "evidence": result.evidence})
            if out:
                domain.add(result.normalised, page.url or page.metadata.address)
    if out:
        # The domain file may be its own output, so it is replaced only when the new one is whole.
        draft = out.with_name(f".{out.name}.part")
        out.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(domain.serialize(_RDF_SUFFIXES[out.suffix.lower()]))
        draft.replace(out)
        say(f"Wrote {out} (instances: {domain.size}, new: {domain.size - known}).")
    batch.finish()
