from pathlib import Path

import click

from mob.cli.batch import print_line, progress
from mob.cli.capture_flags import always_offline_option
from mob.cli.collection_flags import collection_options


@click.command("import")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(path_type=Path))
@collection_options
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@click.option("--map-label", "labels", multiple=True, metavar="OLD=NEW", help="OLD= drops the label. May be repeated.")
@click.option(
    "--kind",
    type=click.Choice(["manual", "algorithm", "reference"], case_sensitive=False),
    help="The kind of every segmentation, in place of what the data set says.",
)
@click.option("--granularity", type=click.IntRange(0, 10), help="The granularity of every segmentation.")
@click.option("--no-wait", is_flag=True, help="Leave the rendering of each page.mhtml to a server or worker.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@always_offline_option
def command(
    paths: tuple[Path, ...],
    collection: str,
    public: bool | None,
    dry_run: bool,
    labels: tuple[str, ...],
    kind: str | None,
    granularity: int | None,
    no_wait: bool,
    as_json: bool,
) -> None:
    """Load data sets into a collection.

    PATH is a file, folder or zip file of Webis, COCO, Label Studio, the original MoB or MoB's own exports. The format
    is recognised from the content. A bad record is reported and the rest go on. Repeating an import adds nothing.
    What a folder lacks is filled from its page.mhtml. `mob imports undo` takes an import back.
    """
    from mob.startup import start_django

    start_django()
    from django.conf import settings

    from pageseg.formats.data_set_read import read_items
    from pageseg.formats.fields import storable
    from segmentations.exchange.data_set_import import Importer, ImportOptions
    from segmentations.exchange.label_map import parse_label_map

    options = ImportOptions(
        collection=collection,
        public=public,
        dry_run=dry_run,
        labels=parse_label_map(labels),
        kind=kind,
        granularity=granularity,
        file_name=storable(", ".join(path.resolve().name for path in paths))[:500],
    )
    with Importer(options) as importer:
        click.echo(importer.audience, err=True)
        for item in progress((item for path in paths for item in read_items(path, settings.MOB_LIMITS)), "record"):
            for notice in importer.add(item):
                click.echo(f"{'Error' if notice.is_error else 'Note'}: {notice}", err=True)
        report = importer.finish()
    if as_json:
        print_line(report.to_json())
    elif report.has_pages or not report.errors:
        click.echo("\n".join(report.lines()))
    if not (dry_run or no_wait):
        _finish_filling(report.collection)
    if report.errors:
        if not report.has_pages and _hold_saved_pages(paths):
            click.echo("For HTML, MHTML and WARC files, use `mob add`.", err=True)
        raise click.exceptions.Exit(2)


def _hold_saved_pages(paths: tuple[Path, ...]) -> bool:
    from pageseg.files.page_read import find_files, is_page_file

    return any(map(is_page_file, find_files(paths, lambda *_: None)))


def _finish_filling(collection: str) -> None:
    """A page that cannot be rendered stays as it was imported."""
    from jobs.models import Job
    from mob.cli.stored_work import finish_job
    from pageseg.errors import InputError
    from repository.capturing.capture_order import unfinished_fillings
    from repository.models import Capture

    jobs = list(unfinished_fillings(collection))
    if not jobs:
        return
    from repository.capturing.capture_make import browser

    click.echo(f"Pages to complete from their page.mhtml: {len(jobs):,}. --no-wait leaves that to a server.", err=True)
    failures: dict[str, list[str]] = {}
    with browser:
        for job in progress(jobs, "page"):
            try:
                finish_job(job, show_progress=False)
            except InputError as error:
                failures.setdefault(str(error), []).append(job.subject)
            except Job.DoesNotExist:
                # Its page has been deleted, or the import undone.
                continue
    for reason, captures in failures.items():
        if (first := Capture.objects.filter(pk__in=captures[:100]).first()) is None:
            continue
        others = f" and {len(captures) - 1:,} more" if captures[1:] else ""
        click.echo(f"Note: {first.page}{others} could not be completed. {reason} Then import again.", err=True)
