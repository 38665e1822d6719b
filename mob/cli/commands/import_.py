from pathlib import Path

import click

from mob.cli.batch import print_line, progress


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--collection", default="default", show_default=True, help="It is made if it does not exist.")
@click.option("--private", is_flag=True, help="Make the new collection for members only.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@click.option("--label", "labels", multiple=True, metavar="OLD=NEW", help="Map a label. OLD= drops it. Repeatable.")
@click.option(
    "--kind",
    type=click.Choice(["manual", "algorithm", "reference"], case_sensitive=False),
    help="The kind of every segmentation, in place of what the data set says.",
)
@click.option("--granularity", type=click.IntRange(0, 10), help="The granularity of every segmentation.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def command(
    paths: tuple[Path, ...],
    collection: str,
    private: bool,
    dry_run: bool,
    labels: tuple[str, ...],
    kind: str | None,
    granularity: int | None,
    as_json: bool,
) -> None:
    """Load data sets: Webis, COCO, Label Studio, the original MoB's files, MoB's exports, or zip files of them.

    The format is recognised from the content. A bad record is reported and the rest go on. Repeating an import adds
    nothing.
    """
    from mob.startup import start_django

    start_django()
    from django.conf import settings

    from pageseg.formats.reading import read_data_set
    from segmentations.exchange.importing import Importer, ImportOptions
    from segmentations.exchange.labelling import parse_label_map

    importer = Importer(
        ImportOptions(
            collection=collection,
            private=private,
            dry_run=dry_run,
            labels=parse_label_map(labels),
            kind=kind,
            granularity=granularity,
        )
    )
    for item in progress((item for path in paths for item in read_data_set(path, settings.MOB_LIMITS)), " records"):
        for notice in importer.add(item):
            click.echo(f"{'Error' if notice.is_error else 'Note'}: {notice}", err=True)
    report = importer.finish()
    if as_json:
        print_line(report.to_json())
    elif report.has_pages or not report.errors:
        click.echo("\n".join(report.lines()))
    if report.errors:
        raise click.exceptions.Exit(2)
