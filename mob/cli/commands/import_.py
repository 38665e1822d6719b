from pathlib import Path
from typing import Any

import click
from django.conf import settings

from jobs.models import Job
from mob.cli.batch import progress
from mob.cli.capture_flags import always_offline_option
from mob.cli.collection_flags import collection_options
from mob.cli.stored_work import finish_job
from mob.cli.terminal import print_line, say
from mob.cli.value_types import GRANULARITY, one_of
from mob.startup import start_django
from pageseg.errors import InputError
from pageseg.files.page_read import read_pages
from pageseg.formats.data_set_read import read_items
from pageseg.formats.fields import storable
from repository.capturing.capture_make import browser
from repository.capturing.capture_order import unfinished_fillings
from repository.models import Capture
from segmentations.exchange.data_set_import import Importer, ImportOptions
from segmentations.exchange.label_map import parse_label_map


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(path_type=Path))
@collection_options
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@click.option("--map-label", "labels", multiple=True, metavar="OLD=NEW", help="OLD= drops the label. May be repeated.")
@click.option(
    "--kind",
    type=one_of("manual", "algorithm", "reference"),
    help="The kind of every segmentation, in place of what the data set says.",
)
@click.option("--granularity", type=GRANULARITY, help="The granularity of every segmentation.")
@click.option("--nested", is_flag=True, help="Blocks inside others are a tree, although the data set does not say so.")
@click.option("--no-wait", is_flag=True, help="Leave the rendering of each page.mhtml to a server or worker.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@always_offline_option
def command(paths: tuple[Path, ...], labels: tuple[str, ...], no_wait: bool, as_json: bool, **same: Any) -> None:
    """PATH is a file, folder or zip file of Webis, COCO, Label Studio, the original MoB or MoB's own exports. The
    format is recognised from the content. A bad record is reported and the rest go on. Repeating an import adds
    nothing. What a folder lacks is filled from its page.mhtml. `mob imports undo` takes an import back.
    """
    start_django()
    file_name = storable(", ".join(path.resolve().name for path in paths))[:500]
    options = ImportOptions(labels=parse_label_map(labels), file_name=file_name, **same)
    with Importer(options) as importer:
        say(importer.audience)
        for item in progress((item for path in paths for item in read_items(path, settings.MOB_LIMITS)), "record"):
            for notice in importer.add(item):
                say(f"{'Error' if notice.is_error else 'Note'}: {notice}")
        report = importer.finish()
    if as_json:
        print_line(report.to_json())
    elif report.has_pages or not report.errors:
        click.echo("\n".join(report.lines()))
    if not (options.dry_run or no_wait):
        _finish_filling(report.collection)
    if report.errors:
        if not report.has_pages and any(read_pages(paths, lambda *_: None, guard=None)):
            say("For saved pages and crawls, use `mob add`.")
        raise click.exceptions.Exit(2)


def _finish_filling(collection: str) -> None:
    """A page that cannot be rendered stays as it was imported."""
    jobs = list(unfinished_fillings(collection))
    if not jobs:
        return
    say(f"Pages to complete from their page.mhtml: {len(jobs):,}. --no-wait leaves that to a server.")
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
        say(f"Note: {first.page}{others} could not be completed. {reason} Then import again.")
