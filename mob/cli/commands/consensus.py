from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

if TYPE_CHECKING:
    from pageseg.consensus.result import VotedBlock
    from pageseg.formats.webis import WebisPage
    from pageseg.layout import Layout


@click.command("consensus")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--method",
    type=click.Choice(["majority", "fusion", "weighted"], case_sensitive=False),
    default="majority",
    show_default=True,
)
@click.option(
    "--tolerance",
    type=click.IntRange(0),
    default=30,
    show_default=True,
    help="For majority and weighted: the most pixels by which similar blocks differ.",
)
@click.option("--fit", is_flag=True, help="For fusion: first fit the blocks to the nodes.csv beside FILE.")
@click.option(
    "--learn-from",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="For weighted: a folder with more pages by the same people, in files named like FILE at any depth.",
)
def command(file: BinaryIO, method: str, tolerance: int, fit: bool, learn_from: Path | None) -> None:
    """Compute the best segmentation of those in a Webis JSON file.

    FILE has one segmentation for each person, and their labels may lie beside it in labels.json. The result is a line
    of Webis JSON, with each block's label and votes under "mob".
    """
    from pageseg.errors import InputError
    from pageseg.formats import webis_pages
    from pageseg.formats.records import BEST, PageRecord, SegmentationRecord
    from pageseg.snapshot import Snapshot

    if learn_from and method != "weighted":
        raise InputError("Only the weighted method learns. Add --method weighted, or leave out --learn-from.")
    if fit and method != "fusion":
        raise InputError("Only the fusion method fits blocks. Add --method fusion, or leave out --fit.")
    path = Path(file.name)
    page = _read(file.read(), path)
    segmentations = list(page.segmentations.values())
    if not segmentations:
        raise InputError(f"{path} holds no segmentation. Give a file with one for each contributor.")
    if method == "majority":
        from pageseg.consensus.majority import majority

        best = majority(segmentations, tolerance)
    elif method == "weighted":
        best = _weighted(page, _other_pages(learn_from, path) if learn_from else (), tolerance)
    else:
        from pageseg.consensus.fusion import fusion

        best = fusion(segmentations, _nodes_beside(path, page) if fit else None)
    if not best:
        click.echo("Note: the people agree on no block. Try another --method, or a greater --tolerance.", err=True)
    votes = tuple((voted.geometric_score, voted.semantic_score) for voted in best)
    result = SegmentationRecord(BEST, method, tuple(voted.block for voted in best), votes=votes)
    click.echo(webis_pages.write(PageRecord(page.id, Snapshot(page.width, page.height)), result), nl=False)


def _read(data: bytes, path: Path) -> WebisPage:
    from dataclasses import replace

    from mob.cli.voters import voters_of
    from pageseg.formats.webis_pages import read_labelled

    page = read_labelled(data, path)
    voters = voters_of(page, data, path)
    drawn = {name: [block for block in page.segmentations[name] if block.area > 0] for name in voters}
    return replace(page, segmentations=drawn)


def _nodes_beside(path: Path, page: WebisPage) -> Layout:
    from pageseg.errors import InputError
    from pageseg.formats import folder, webis_nodes

    if (nodes := folder.read_file(path.with_name(folder.NODES))) is None:
        raise InputError(f"--fit needs the page's nodes. Put nodes.csv beside {path}.")
    return webis_nodes.read(nodes, None, page.width, page.height)


def _other_pages(folder: Path, own: Path) -> Iterable[WebisPage]:
    from pageseg.errors import InputError

    paths = [path for path in sorted(folder.rglob("*.json")) if path.name == own.name]
    if not paths:
        raise InputError(f"{folder} holds no file named {own.name}. Give the folder that holds the pages' folders.")
    return (_read(path.read_bytes(), path) for path in paths if path.resolve() != own.resolve())


def _weighted(page: WebisPage, others: Iterable[WebisPage], tolerance: int) -> tuple[VotedBlock, ...]:
    from pageseg.consensus.weighted import learn, take_poll, vote

    poll = take_poll(page.segmentations, tolerance)
    return vote(poll, learn([poll, *(take_poll(other.segmentations, tolerance) for other in others)])).best
