"""`mob runs`: score algorithms on a stored collection, and print their tables."""

from pathlib import Path
from typing import Any

import click
from django.db.models import QuerySet

from evaluation.automatic.choices import choose, model_with_version
from evaluation.automatic.segmenter_run import start_segmenting
from evaluation.leaderboard import Board, board_of, newest_board, rank
from evaluation.models import Run
from evaluation.results import pair_pages
from evaluation.run_figures import as_of, headline
from evaluation.run_score import follow_pages
from evaluation.runs import delete_run, score_again, submit_results
from evaluation.tables import ap_table, comparison_table, entry_of, leaderboard_table, run_table
from evaluation.targets import counted_pages
from mob.cli.confidence_flag import min_confidence_option
from mob.cli.stored_work import collection_named, finish_job
from mob.cli.terminal import print_line, say
from mob.cli.value_types import GRANULARITY, one_of
from mob.startup import start_django
from pageseg.errors import InputError
from pageseg.metrics.table import Table
from pageseg.segmenters import DEFAULT_GRANULARITY
from repository.ids import parse_id
from repository.models import Collection

_release = click.option(
    "--release", default="", metavar="NAME", help="A release, in place of the current ground truth."
)
_split = click.option("--split", type=one_of("train", "test"), help="Part of the release.")
_granularity = click.option("--granularity", type=GRANULARITY, help="By default, each page's most used.")
_format = click.option(
    "--format",
    "form",
    type=one_of("text", "csv", "latex", "json"),
    default="text",
    show_default=True,
)


command = click.Group("runs")


@command.command("add")
@click.argument("collection")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("--algorithm", required=True, help="Its name on the leaderboard.")
@click.option("--version", default="", help="Its version or settings.")
@click.option("--segmentation", default="", metavar="N", help="Its name in files that hold several for a page.")
@click.option("--trained", is_flag=True, help="It was trained on some of these pages.")
@min_confidence_option
@_release
@_split
@_granularity
@_format
def add(collection: str, paths: tuple[Path, ...], split: str | None, form: str, **options: Any) -> None:
    """Score the results in PATHS, or with none the algorithm's stored segmentations.

    PATHS hold a detector's COCO results or YOLO's predictions for the pictures of `mob export`, or any format that
    `mob import` reads.
    """
    start_django()
    named = [(path, str(path)) for path in paths]
    _score(submit_results(None, collection_named(collection), named, split=split or "", **options), form)


@command.command("segment")
@click.argument("collection")
@click.option("--algorithm", default="mob", show_default=True, help="vips, bom, mob, or an installed segmenter.")
@click.option(
    "--granularity", type=GRANULARITY, default=DEFAULT_GRANULARITY, show_default=True, help="The segmenter's."
)
@click.option("--model", metavar="VERSION", help="A model that was trained on a collection, for mob.")
@_release
@_split
@click.option("--truth-granularity", type=GRANULARITY, help="By default, each page's most used.")
@_format
def segment(
    collection: str, algorithm: str, granularity: int, model: str | None, split: str | None, form: str, **board: Any
) -> None:
    """Run a segmenter over a collection, store its blocks, and score them."""
    start_django()
    found = collection_named(collection)
    choice = choose(algorithm, granularity, model_with_version(model) if model else None)
    job = start_segmenting(None, found, choice, split=split or "", **board)
    finish_job(job)
    say(f"Captures segmented: {job.result['segmented']:,}.")
    for notice in job.result["notices"]:
        say(f"Warning: {notice}")
    if job.result["run"]:
        _score(found.runs.get(pk=job.result["run"]), form)


@command.command("again")
@click.argument("run")
@_format
def again(run: str, form: str) -> None:
    """Score a run's results once more, as a new run."""
    start_django()
    earlier = _find(run)
    _score(score_again(earlier.owner, earlier), form)


@command.command("show")
@click.argument("run")
@click.option(
    "--table", type=click.Choice(["means", "levels", "labels", "ap", "pages"]), default="means", show_default=True
)
@click.option("--edition", type=click.IntRange(1), help="Its figures on an earlier edition of its release.")
@_format
def show(run: str, table: str, edition: int | None, form: str) -> None:
    """Print a table of a run."""
    start_django()
    _show(_find(run), table, form, edition)


@command.command("compare")
@click.argument("run")
@click.argument("other")
@_format
def compare(run: str, other: str, form: str) -> None:
    """Compare two runs page by page."""
    start_django()
    first, second = _find(run), _find(other)
    if first.truth_digest != second.truth_digest:
        say("Warning: the runs differ in their pages or ground truth. Shared pages are compared.")
    for trained in (each for each in (first, second) if each.trained_on):
        say(f"Warning: {trained} was trained on pages that it is scored on, which flatters it.")
    _print(comparison_table(pair_pages(first, second, counted_pages(first), counted_pages(second))), form)


@command.command("delete")
@click.argument("run")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def delete(run: str, yes: bool) -> None:
    """Delete a run and its report."""
    start_django()
    found = _find(run)
    if yes or click.confirm(f"Delete the run of {found} and its report?", abort=True, err=True):
        delete_run(None, found)


@command.command("list")
@click.argument("collection")
@_format
def list_runs(collection: str, form: str) -> None:
    """List a collection's finished runs with their ids, the newest first."""
    start_django()
    runs = (
        _current_runs(collection_named(collection)).exclude(f1=None).select_related("release", "owner").order_by("-pk")
    )
    rows = [
        (str(run.pk), entry_of(run).marked_name, str(board_of(run)), run.figures["left_out"], run.f1, run.summary.map)
        for run in runs
    ]
    _print(Table(["id", "algorithm", "scored against", "left out", "overall F1", "map"], rows), form)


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
    if current and release:
        raise click.UsageError("--current is for runs without a release. Leave out --current or --release.")
    runs, board = _current_runs(collection_named(collection)), Board(release, split or "", granularity)
    if board == Board() and not current:
        board = newest_board(runs)
        say(board)
    standings = rank(runs, board)
    if not standings:
        raise InputError(
            "No run was scored against this. See `mob runs list`, and give --release and --split to match."
        )
    _print(leaderboard_table(standings), form)


def _score(run: Run, form: str) -> None:
    try:
        finish_job(run.job)
    except InputError:
        run.collection.runs.filter(pk=run.pk).delete()
        raise
    run.refresh_from_db()
    for notice in run.shown_notices:
        say(f"Warning: {notice}")
    say(f"The report is at {run.get_absolute_url()}")
    _show(run, "means", form)


def _show(latest: Run, table: str, form: str, edition: int | None = None) -> None:
    run = as_of(latest, edition)
    if run.f1 is None:
        raise InputError("The run has lost all its pages, so it has no figures. Restore a page, or give --edition.")
    if run.edition and latest.earlier_figures:
        say(f"These are its figures on edition {run.edition} of the release.")
    if left_out := run.figures["left_out"]:
        say(f"Warning: {left_out} of {run.figures['pages']} pages are left out, and count as 0.")
    if run.trained_on:
        say(f"Warning: it was trained on {run.trained_on} of these pages, and gets no rank.")
    if run.assisted_on:
        say(f"Warning: it assisted the ground truth of {run.assisted_on} of these pages, and gets no rank.")
    if (table, form) == ("means", "json"):
        fields = ("f1", "figures", "ceiling", "edition", "earlier_figures")
        print_line({"id": str(run.pk), **headline(run)} | {name: getattr(run, name) for name in fields})
    else:
        _print(run_table(latest, table, counted_pages(run), edition), form)
        if (table, form) == ("means", "text") and run.summary.boxes:
            click.echo()
            _print(ap_table(run), form)


def _current_runs(collection: Collection) -> QuerySet[Run]:
    """With no server running, nobody else scores again those that have lost pages."""
    if collection.runs.exclude(changed_at=None).exists():
        follow_pages(collection.pk)
    return collection.runs.all()


def _print(table: Table, form: str) -> None:
    if form == "json":
        print_line(table.to_json())
    else:
        text = {"csv": table.to_csv, "latex": table.to_latex}.get(form, lambda: f"{table}\n")()
        click.echo(text, nl=False)


def _find(run_id: str) -> Run:
    if (pk := parse_id(run_id)) and (run := Run.objects.filter(pk=pk).first()) and run.is_finished:
        return _current_runs(run.collection).get(pk=pk)
    raise InputError(f'There is no finished run "{run_id}". Take an id from `mob runs list`.')
