"""`mob template`: site templates, learned and removed with no browser and no database."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path

import click

from mob.cli.batch import progress
from mob.cli.out_file import ensure_replaceable, write_file
from mob.cli.page_batch import PageBatch, takes_pages
from mob.cli.terminal import print_line, say
from mob.cli.value_types import EXISTING_FILE, FILE, one_of
from pageseg.corpus.corpus_write import Recipe, write_corpus
from pageseg.errors import InputError
from pageseg.fetch import Guard
from pageseg.mining.main_text.chunks import SMALLEST_MAXIMUM
from pageseg.mining.main_text.extract import Options
from pageseg.mining.main_text.learned.given_model import given_model
from pageseg.mining.site_templates.batch import PageSet
from pageseg.mining.site_templates.template_file import read_templates, write_templates

_clustering = click.option(
    "--clustering",
    type=one_of("lsh", "minhash", "mdl"),
    default="lsh",
    show_default=True,
    help="How pages are grouped by template.",
)
_jobs = click.option("--jobs", "-j", type=click.IntRange(1, 256), help="How many processes.  [default: one per core]")


command = click.Group("template")


@contextmanager
def _naming_dead_workers() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise click.ClickException(
            "A worker process was killed, perhaps for want of memory. Run the command again, with fewer --jobs."
        ) from error


@command.command()
@takes_pages("files")
@click.option(
    "--format",
    "output",
    type=one_of("text", "markdown", "html"),
    default="text",
    show_default=True,
    help='What "text" holds.',
)
@click.option(
    "--method",
    type=one_of("regions", "chunks"),
    default="regions",
    show_default=True,
    help="Judge whole regions, or only drop the chunks that many pages repeat.",
)
@click.option(
    "--chunks",
    type=click.IntRange(SMALLEST_MAXIMUM),
    metavar="MAX_CHARACTERS",
    help='Add "chunks": the text in pieces of Markdown, each with its headings and XPaths.',
)
@click.option("--template", "saved", type=EXISTING_FILE, help="Templates from `mob template learn`.")
@click.option("--model", type=EXISTING_FILE, help="A model from `mob train --main-text`, in place of the shipped one.")
@click.option("--out", type=FILE, help="Write a .jsonl, .jsonl.gz or .parquet file. A run that was stopped resumes.")
@click.option("--overwrite", is_flag=True, help="Replace that file, and the unfinished work of another command on it.")
@_clustering
@_jobs
@_naming_dead_workers()
def strip(
    files: tuple[str, ...],
    output: str,
    method: str,
    chunks: int | None,
    saved: Path | None,
    model: Path | None,
    out: Path | None,
    overwrite: bool,
    clustering: str,
    jobs: int | None,
    guard: Guard | None,
) -> None:
    """Print each page's content, as a line {"file", "cluster", "title", "date", "text", ...}.

    Pages of many sites may be mixed.
    """
    known = read_templates(saved.read_bytes(), str(saved)) if saved else []
    options = Options(output, method, chunks, given_model(model))
    if out:
        recipe = Recipe(files, guard, options, clustering, known)
        with PageBatch() as batch:
            try:
                count = write_corpus(recipe, out, batch.skip, overwrite=overwrite, jobs=jobs, progress=progress)
            except KeyboardInterrupt:
                say("\nStopped. Run the same command again to go on.")
                raise
            say(f"Pages written to {out}: {count:,}")
        return
    if overwrite:
        raise click.UsageError("--overwrite needs --out.")
    with PageBatch() as batch, PageSet(options, jobs, progress) as pages:
        _read(pages, files, guard, batch)
        pages.learn(clustering, known)
        for page in pages.strip():
            print_line(page.as_row())


@command.command()
@takes_pages("files")
@click.option("--out", required=True, type=FILE, help="The file to write.")
@_clustering
@_jobs
@_naming_dead_workers()
def learn(files: tuple[str, ...], out: Path, clustering: str, jobs: int | None, guard: Guard | None) -> None:
    """Save the pages' templates, for `strip --template`."""
    ensure_replaceable(out, "a file of templates")
    with PageBatch() as batch, PageSet(jobs=jobs, progress=progress) as pages:
        _read(pages, files, guard, batch)
        templates = pages.learn(clustering)
        if not templates:
            raise InputError("No two of these pages share a template. Give two or more different pages of one site.")
        write_file(out, write_templates(templates))
        say(f"Templates saved in {out}: {len(templates)}")


def _read(pages: PageSet, sources: tuple[str, ...], guard: Guard | None, batch: PageBatch) -> None:
    total = len(sources) if all(source.endswith(".html") for source in sources) else None
    pages.read(batch.read(sources, guard), batch.fail, total)
