"""`mob releases`: freeze a collection's ground truth, and write a release as a zip file."""

from pathlib import Path
from typing import Any

import click

from evaluation.editions import renew_for_reader
from evaluation.models import Release
from evaluation.release_archive import archive
from evaluation.release_notices import notices_of
from evaluation.releases import start_release
from evaluation.runs import find_release
from evaluation.targets import frozen_releases, released_pages
from mob.cli.out_file import write_chunks
from mob.cli.stored_work import collection_named, finish_job
from mob.cli.terminal import print_line, say
from mob.cli.value_types import FILE, GRANULARITY, one_of
from mob.startup import start_django
from pageseg.errors import InputError
from pageseg.splits import DEFAULT_TEST_PERCENT
from segmentations.exchange.split_rule import PAGE, SITE

command = click.Group("releases")


@command.command("add")
@click.argument("collection")
@click.argument("name")
@click.option("--description", default="", help="What is new, the licence, and how to cite it.")
@click.option("--test-percent", type=click.IntRange(0, 100), default=DEFAULT_TEST_PERCENT, show_default=True)
@click.option(
    "--split-by",
    type=one_of(SITE, PAGE),
    default=SITE,
    show_default=True,
    help="What stays on one side, training or test. One site can only be split by page.",
)
@click.option("--granularity", type=GRANULARITY, help="By default, each page's most used.")
def add(collection: str, name: str, **options: Any) -> None:
    """Freeze the current ground truth under NAME, and print its checksum and splits."""
    start_django()
    release = start_release(None, collection_named(collection), name, **options)
    finish_job(release.job)
    release.refresh_from_db()
    print_line(line := _line(release))
    for notice in line["notices"]:
        say(notice)


@command.command("list")
@click.argument("collection")
def list_releases(collection: str) -> None:
    """Print a line for each release, the oldest first."""
    start_django()
    releases = frozen_releases(collection_named(collection)).reverse()
    renew_for_reader(releases)
    for release in releases.all():
        print_line(_line(release, "edition", "earlier_editions"))


@command.command("download")
@click.argument("collection")
@click.argument("name")
@click.option("--out", type=FILE, required=True, help="The zip file to write.")
def download(collection: str, name: str, out: Path) -> None:
    """Write a release as a zip file."""
    start_django()
    release = find_release(collection_named(collection), name)
    if out.suffix.lower() != ".zip":
        raise InputError(f"A release is written as a zip file. Name it {out.name}.zip.")
    write_chunks(out, archive(release, released_pages(release, "")))
    if release.edition > 1:
        say(f"This is edition {release.edition}, with {release.page_count:,} pages.")
    for notice in notices_of(release):
        say(notice)


def _line(release: Release, *more: str) -> dict[str, Any]:
    facts = {name: getattr(release, name) for name in ("name", "checksum", "splits", "split_by", "assisted_by", *more)}
    return {**facts, "notices": notices_of(release)}
