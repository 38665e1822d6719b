"""`mob runs`: score algorithms on a stored collection, and print their tables."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mob.cli.batch import print_line
from mob.startup import start_django
from pageseg.errors import InputError

if TYPE_CHECKING:
    from django.db.models import QuerySet

    from pageseg.metrics.tables import Table
    from segmentations.evaluation.models import Run, RunPage

_release = click.option(
    "--release", default="", metavar="NAME", help="A release, in place of the current ground truth."
)
_split = click.option(
    "--split", type=click.Choice(["train", "test"], case_sensitive=False), help="Part of the release."
)
_granularity = click.option("--granularity", type=click.IntRange(0, 10), help="By default, each page's most used.")
_format = click.option(
    "--format", "form", type=click.Choice(["text", "csv", "latex", "json"], case_sensitive=False), default="text"
)


@click.group("runs")
def command() -> None:
    """Score algorithms on a collection."""


@command.command("add")
@click.argument("collection")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--algorithm", required=True, help="Its name on the leaderboard.")
@click.option("--version", default="", help="Its version or settings.")
@click.option("--segmentation", default="", metavar="N", help="Its name in files that hold several for a page.")
@click.option("--trained", is_flag=True, help="It was trained on some of these pages.")
@_release
@_split
@_granularity
@_format
def add(collection: str, paths: tuple[Path, ...], split: str | None, form: str, **options: Any) -> None:
    """Score the results in PATHS, or with none the algorithm's stored segmentations."""
    start_django()
    from mob.cli.stored_work import collection_named
    from segmentations.evaluation.runs import submit_results

    named = [(path, str(path)) for path in paths]
    _score(submit_results(None, collection_named(collection), named, split=split or "", **options), form)


@command.command("again")
@click.argument("run")
@_format
def again(run: str, form: str) -> None:
    """Score a run's results once more, as a new run."""
    start_django()
    from segmentations.evaluation.runs import score_again

    earlier = _find(run)
    _score(score_again(earlier.owner, earlier), form)


@command.command("show")
@click.argument("run")
@click.option("--table", type=click.Choice(["means", "labels", "pages"]), default="means", show_default=True)
@_format
def show(run: str, table: str, form: str) -> None:
    """Print a table of a run."""
    start_django()
    _show(_find(run), table, form)


@command.command("compare")
@click.argument("run")
@click.argument("other")
@_format
def compare(run: str, other: str, form: str) -> None:
    """Compare two runs page by page."""
    start_django()
    from pageseg.metrics.tables import comparison_table
    from segmentations.evaluation.results import pair_pages

    first, second = _find(run), _find(other)
    _print(comparison_table(pair_pages(first, second, _pages(first), _pages(second)).comparisons), form)


@command.command("list")
@click.argument("collection")
@_format
def list_runs(collection: str, form: str) -> None:
    """List a collection's finished runs with their ids, the newest first."""
    start_django()
    from mob.cli.stored_work import collection_named
    from pageseg.metrics.tables import Table
    from segmentations.evaluation.leaderboard import board_of

    runs = collection_named(collection).runs.exclude(f1=None).select_related("release").order_by("-pk")
    rows = [(str(run.pk), str(run), str(board_of(run)), run.f1) for run in runs]
    _print(Table(["id", "algorithm", "scored against", "overall F1"], rows), form)


@command.command("leaderboard")
@click.argument("collection")
@_release
@_split
@_granularity
@click.option("--current", is_flag=True, help="The runs on the current ground truth, and not on a release.")
@_format
def leaderboard(
    collection: str, release: str, split: str | None, granularity: int | None, current: bool, form: str
) -> None:
    """Print the algorithms in order. With no options, on what the newest run was scored on."""
    start_django()
    from mob.cli.stored_work import collection_named
    from segmentations.evaluation.leaderboard import Board, board_of, rank
    from segmentations.evaluation.results import leaderboard_table

    runs, board = collection_named(collection).runs.exclude(f1=None), Board(release, split or "", granularity)
    if board == Board() and not current and (newest := runs.order_by("pk").last()):
        board = board_of(newest)
        click.echo(board, err=True)
    standings = rank(runs, board)
    if not standings:
        raise InputError(
            "No run was scored against this. See `mob runs list`, and give --release and --split to match."
        )
    _print(leaderboard_table(standings), form)


def _score(run: Run, form: str) -> None:
    from mob.cli.stored_work import finish_job

    try:
        finish_job(run.job)
    except InputError:
        run.delete()
        raise
    run.refresh_from_db()
    for notice in run.notices:
        click.echo(f"Warning: {notice}", err=True)
    click.echo(f"The report is at {run.get_absolute_url()}", err=True)
    _show(run, "means", form)


def _show(run: Run, table: str, form: str) -> None:
    from segmentations.evaluation.results import run_table

    if left_out := run.figures["left_out"]:
        click.echo(f"Warning: {left_out} of {run.figures['pages']} pages are left out, and count as 0.", err=True)
    if (table, form) == ("means", "json"):
        print_line({"id": str(run.pk), "f1": run.f1, "figures": run.figures, "ceiling": run.ceiling})
    else:
        _print(run_table(run, table, _pages(run)), form)


def _pages(run: Run) -> QuerySet[RunPage]:
    return run.pages.filter(capture__page__taken_down=False)


def _print(table: Table, form: str) -> None:
    if form == "json":
        print_line(table.to_json())
    else:
        text = {"csv": table.to_csv, "latex": table.to_latex}.get(form, lambda: f"{table}\n")()
        click.echo(text, nl=False)


def _find(run_id: str) -> Run:
    from repository.ids import parse_id
    from segmentations.evaluation.models import Run

    if (pk := parse_id(run_id)) and (run := Run.objects.exclude(f1=None).filter(pk=pk).first()):
        return run
    raise InputError(f'There is no finished run "{run_id}". Take an id from `mob runs list`.')
