"""`mob template`: site templates, learned and removed with no browser and no database."""

from pathlib import Path

import click

from mob.cli.batch import progress
from mob.cli.page_batch import PageBatch, takes_pages
from mob.cli.terminal import print_line, say
from mob.cli.value_types import FILE, one_of
from pageseg.errors import InputError
from pageseg.fetch import Guard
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
@click.option("--template", "saved", type=click.Path(path_type=Path), help="Templates from `mob template learn`.")
@_clustering
@_jobs
def strip(
    files: tuple[str, ...],
    output: str,
    method: str,
    saved: Path | None,
    clustering: str,
    jobs: int | None,
    guard: Guard | None,
) -> None:
    """Print each page's content, as a line {"file", "cluster", "text"}.

    Pages of many sites may be mixed.
    """
    known = read_templates(saved.read_bytes(), str(saved)) if saved else []
    with PageBatch() as batch, PageSet(output, jobs, progress) as pages:
        _read(pages, files, guard, batch)
        pages.learn(clustering, known)
        for page in pages.strip(method):
            optional = {name: value for name in ("url", "duplicate_of") if (value := getattr(page, name))}
            print_line({"file": page.file, "cluster": page.cluster, "text": page.text, **optional})


@command.command()
@takes_pages("files")
@click.option("--out", required=True, type=FILE, help="The file to write.")
@_clustering
@_jobs
def learn(files: tuple[str, ...], out: Path, clustering: str, jobs: int | None, guard: Guard | None) -> None:
    """Save the pages' templates, for `strip --template`."""
    with PageBatch() as batch, PageSet(jobs=jobs, progress=progress) as pages:
        _read(pages, files, guard, batch)
        templates = pages.learn(clustering)
        if not templates:
            raise InputError("No two of these pages share a template. Give two or more different pages of one site.")
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(write_templates(templates))
        say(f"Templates saved in {out}: {len(templates)}")


def _read(pages: PageSet, sources: tuple[str, ...], guard: Guard | None, batch: PageBatch) -> None:
    total = len(sources) if all(source.endswith(".html") for source in sources) else None
    pages.read(batch.read(sources, guard), batch.fail, total)
