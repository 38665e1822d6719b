"""`mob evaluate`: score one segmentation against another."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from mob.cli.confidence_flag import min_confidence_option
from mob.cli.terminal import print_line, say
from mob.cli.tree_flag import is_nested, nested_option
from mob.cli.value_types import FILE
from pageseg import nesting
from pageseg.errors import InputError
from pageseg.geometry import Block
from pageseg.metrics import bcubed
from pageseg.metrics.average_precision import box_precision, match_page
from pageseg.metrics.correspondence import correspondence
from pageseg.metrics.page_files import PageFiles, read_page_files
from pageseg.metrics.page_scores import PageScores, confident_blocks, score_page
from pageseg.metrics.summary import comparable_labels
from pageseg.metrics.table import Table
from pageseg.metrics.tables import ap_table


@click.command()
@click.option("--truth", "truth_path", type=FILE, required=True, help="Webis JSON with the ground truth.")
@click.option("--truth-name", metavar="N", help="Its segmentation, if the file has several.")
@click.option("--candidate", "candidate_path", type=FILE, required=True, help="Webis JSON with the blocks to score.")
@click.option("--candidate-name", metavar="N", help="Its segmentation, if the file has several.")
@click.option("--make-edges", is_flag=True, help="Make missing edge images from screenshot.png.")
@click.option("--labels", is_flag=True, help="Also score the labels, by area and by COCO's average precision.")
@min_confidence_option
@nested_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def command(
    truth_path: Path,
    truth_name: str | None,
    candidate_path: Path,
    candidate_name: str | None,
    make_edges: bool,
    labels: bool,
    min_confidence: float,
    nested: bool | None,
    as_json: bool,
) -> None:
    """Gives extended BCubed for the element types whose files lie beside the truth, and block correspondence.

    Against a tree, it gives them at each of the truth's levels, and their means.
    """
    files = read_page_files(truth_path, labelled=labels)
    other = files if candidate_path == truth_path else read_page_files(candidate_path, labelled=labels)
    truth, candidate = files.blocks(truth_name), other.blocks(candidate_name)
    size, layout = (files.page.width, files.page.height), files.layout()
    if (other.page.width, other.page.height) != size:
        say(
            f"Warning: the candidate's page is {other.page.width} × {other.page.height} px and the truth's is "
            f"{size[0]} × {size[1]}. Check that they are the same capture."
        )

    if nested is None and other.page.nested_blocks and not files.page.nested_blocks:
        say("Note: the truth is flat, so the candidate's top-level blocks are scored.")
        candidate = tuple(nesting.top_level(candidate))
    edges = files.edge_images(make=make_edges)
    if labels:
        _check_labels(candidate, truth)
    boxes = box_precision([match_page(candidate, truth)]) if labels else None
    candidate = tuple(confident_blocks(candidate, min_confidence, *size))
    if is_nested(nested, files, [candidate, truth]):
        result = _tree_result(score_page(candidate, truth, *size, layout, edges, nested=True), files, labels)
    else:
        result = {
            name: each.to_json() for name, each in files.known_types(bcubed(candidate, truth, layout, edges)).items()
        }
        result["correspondence"] = correspondence(candidate, truth, *size, layout).to_json()
        if labels:
            result["labels"] = _label_scores(score_page(candidate, truth, *size))
    if as_json:
        print_line(result | ({"map": boxes.map, "average_precision": boxes.ap_by_label} if boxes else {}))
    else:
        _print_tables(result)
        if boxes:
            click.echo(f"\n{ap_table(boxes, {})}")


def _tree_result(scores: PageScores, files: PageFiles, labels: bool) -> dict[str, Any]:
    return {
        **{name: score.to_json() for name, score in files.known_types(dict(scores.bcubed)).items()},
        "correspondence": scores.correspondence.to_json(),
        **({"labels": _label_scores(scores)} if labels else {}),
        **({"levels": [_tree_result(level, files, labels) for level in scores.levels]} if scores.levels else {}),
    }


def _check_labels(candidate: Sequence[Block], truth: Sequence[Block]) -> None:
    for side, blocks in (("truth", truth), ("candidate", candidate)):
        if blocks and not any(block.label for block in blocks):
            raise InputError(
                f"The {side} has no labels. Give a file that MoB wrote, or a page folder's own with its labels.json."
            )


def _label_scores(scores: PageScores) -> dict[str, Any]:
    (areas,) = comparable_labels([scores])
    return {label: each.score.to_json() for label, each in areas.items()}


def _print_tables(result: dict[str, Any]) -> None:
    if levels := result.pop("levels", None):
        types = [name for name in result if name not in ("correspondence", "labels")]
        rows = [
            [number, *(level.get(name, {}).get("f1") for name in types), level["correspondence"]["score"]]
            for number, level in enumerate(levels, 1)
        ]
        header = ["level", *(f"{name} F1" for name in types), "correspondence"]
        click.echo(f"{Table(header, rows)}\n\nOver all levels:\n")
    outcomes, labels = result.pop("correspondence"), result.pop("labels", None)
    for title, scores in (("element type", result), ("label", labels)):
        if scores:
            rows = [[name, *figures.values()] for name, figures in scores.items()]
            click.echo(f"{Table([title, 'precision', 'recall', 'F1'], rows)}\n")
    rows = [[name.replace("_", " "), value] for name, value in outcomes.items() if value is not None]
    click.echo(str(Table(["block correspondence", ""], rows)))
