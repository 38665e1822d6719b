"""`mob evaluate`: score one segmentation against another."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from mob.cli.terminal import print_line, say
from mob.cli.value_types import FILE
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.metrics import bcubed
from pageseg.metrics.correspondence import correspondence
from pageseg.metrics.page_files import read_page_files
from pageseg.metrics.page_scores import score_page
from pageseg.metrics.summary import comparable_labels
from pageseg.metrics.table import Table


@click.command()
@click.option("--truth", "truth_path", type=FILE, required=True, help="Webis JSON with the ground truth.")
@click.option("--truth-name", metavar="N", help="Its segmentation, if the file has several.")
@click.option("--candidate", "candidate_path", type=FILE, required=True, help="Webis JSON with the blocks to score.")
@click.option("--candidate-name", metavar="N", help="Its segmentation, if the file has several.")
@click.option("--make-edges", is_flag=True, help="Make missing edge images from screenshot.png.")
@click.option("--labels", is_flag=True, help="Also score the labels.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def command(
    truth_path: Path,
    truth_name: str | None,
    candidate_path: Path,
    candidate_name: str | None,
    make_edges: bool,
    labels: bool,
    as_json: bool,
) -> None:
    """Gives extended BCubed for the element types whose files lie beside the truth, and block correspondence."""
    files = read_page_files(truth_path, labelled=labels)
    other = files if candidate_path == truth_path else read_page_files(candidate_path, labelled=labels)
    truth, candidate = files.blocks(truth_name), other.blocks(candidate_name)
    size, layout = (files.page.width, files.page.height), files.layout()
    if (other.page.width, other.page.height) != size:
        say(
            f"Warning: the candidate's page is {other.page.width} × {other.page.height} px and the truth's is "
            f"{size[0]} × {size[1]}. Check that they are the same capture."
        )

    scores = files.known_types(bcubed(candidate, truth, layout, files.edge_images(make=make_edges)))
    result: dict[str, Any] = {name: score.to_json() for name, score in scores.items()}
    result["correspondence"] = correspondence(candidate, truth, *size, layout).to_json()
    if labels:
        result["labels"] = _label_scores(candidate, truth, size)
    if as_json:
        print_line(result)
    else:
        _print_tables(result)


def _label_scores(candidate: Sequence[Block], truth: Sequence[Block], size: tuple[int, int]) -> dict[str, Any]:
    for side, blocks in (("truth", truth), ("candidate", candidate)):
        if blocks and not any(block.label for block in blocks):
            raise InputError(
                f"The {side} has no labels. Give a file that MoB wrote, or a page folder's own with its labels.json."
            )
    (areas,) = comparable_labels([score_page(candidate, truth, *size)])
    return {label: each.score.to_json() for label, each in areas.items()}


def _print_tables(result: dict[str, Any]) -> None:
    outcomes, labels = result.pop("correspondence"), result.pop("labels", None)
    for title, scores in (("element type", result), ("label", labels)):
        if scores:
            rows = [[name, *figures.values()] for name, figures in scores.items()]
            click.echo(f"{Table([title, 'precision', 'recall', 'F1'], rows)}\n")
    rows = [[name.replace("_", " "), value] for name, value in outcomes.items() if value is not None]
    click.echo(str(Table(["block correspondence", ""], rows)))
