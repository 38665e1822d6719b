"""`mob imports`: list a collection's imports, and undo one."""

from typing import Any
from uuid import UUID

import click

from mob.cli.stored_work import collection_named, finish_job
from mob.cli.terminal import print_line, say
from mob.startup import ensure_site_exists, start_django
from pageseg.errors import InputError
from segmentations.exchange.api import ImportSerializer
from segmentations.exchange.models import Import, Stage
from segmentations.exchange.undo import imports_of, start_undo, undo_summary

command = click.Group("imports")


@command.command("list")
@click.argument("collection", required=False)
def list_imports(collection: str | None) -> None:
    """Print a line for each import, or each one into COLLECTION, the oldest first."""
    ensure_site_exists()
    start_django()
    imports = imports_of(collection_named(collection)) if collection else Import.objects.all()
    for source in imports.order_by("pk"):
        print_line(ImportSerializer(source).data)


@command.command("undo")
@click.argument("import_id", metavar="ID", type=click.UUID)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def undo(import_id: UUID, yes: bool) -> None:
    """Remove all that an import added, but for what others have built on.

    `mob imports list` gives the ID. The command shows what will go and asks, then prints what went as JSON.
    """
    ensure_site_exists()
    start_django()
    source = Import.objects.filter(pk=import_id).first()
    if source is None:
        raise InputError(f"There is no import {import_id}. `mob imports list` shows them all.")
    if not yes and source.state in (Stage.DONE, Stage.STOPPED):
        say(f"{source}, imported into {source.data_set} on {source.created_at:%Y-%m-%d %H:%M}.")
        say("\n".join(_lines(undo_summary(source), source.data_set)))
        click.confirm("Undo this import?", abort=True, err=True)
    finish_job(start_undo(None, source), "capture")
    source.refresh_from_db()
    summary = undo_summary(source)
    say("\n".join(["The import is undone.", *_kept_lines(summary["counts"])]))
    print_line(summary)


def _lines(summary: dict[str, Any], collection: str) -> list[str]:
    counts = summary["counts"]
    lines = ["To erase: pages {pages}, captures {captures}, segmentations {segmentations}.".format(**counts)]
    if counts["filled_captures"]:
        lines.append(f"Captures that lose imported parts: {counts['filled_captures']}.")
    unless_used = {
        "imported contributors": summary["contributors"],
        "categories": ", ".join(summary["categories"]),
        "labels": ", ".join(summary["labels"]),
        "the collection": summary["collection"] and collection,
    }
    if named := "; ".join(f"{name} {value}" for name, value in unless_used.items() if value):
        lines.append(f"Also, unless something else uses them: {named}.")
    return [*lines, *_kept_lines(counts)]


def _kept_lines(counts: dict[str, int]) -> list[str]:
    reasons = {
        "kept_captures": "Captures that stay, because somebody else or another import has worked on them",
        "kept_segmentations": "Segmentations that stay, because another import holds them too",
    }
    return [f"{reason}: {counts[name]}." for name, reason in reasons.items() if counts[name]]
