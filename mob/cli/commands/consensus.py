from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import click

from mob.cli.terminal import say
from mob.cli.value_types import one_of
from mob.cli.voters import nodes_to_fit, voters_of
from pageseg.assistance import joined
from pageseg.consensus.fusion import fusion
from pageseg.consensus.majority import majority
from pageseg.consensus.weighted import learn, take_poll, vote
from pageseg.errors import InputError
from pageseg.formats import folder, webis_nodes, webis_pages
from pageseg.formats.records import BEST, PageRecord, SegmentationRecord
from pageseg.formats.webis import WebisPage
from pageseg.formats.webis_pages import read_labelled
from pageseg.layout import Layout
from pageseg.nesting import depth
from pageseg.snapshot import Snapshot


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--method", type=one_of("majority", "fusion", "weighted"), default="majority", show_default=True)
@click.option(
    "--tolerance",
    type=click.IntRange(0),
    default=30,
    show_default=True,
    help="For majority and weighted: the most pixels by which similar blocks differ.",
)
@click.option(
    "--flat",
    is_flag=True,
    help="For majority and weighted: take a block inside another for an overlap, and give no tree.",
)
@click.option("--fit", is_flag=True, help="For fusion: first fit the blocks to the nodes.csv beside FILE.")
@click.option(
    "--learn-from",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="For weighted: a folder with more pages by the same people, in files named like FILE at any depth.",
)
def command(file: BinaryIO, method: str, tolerance: int, flat: bool, fit: bool, learn_from: Path | None) -> None:
    """FILE has one segmentation for each person, and their labels may lie beside it in labels.json. The result is a
    line of Webis JSON, with each block's label and votes under "mob". Where people nest blocks, majority and
    weighted give a tree, and each block names its parent there.
    """
    if learn_from and method != "weighted":
        raise InputError("Only the weighted method learns. Add --method weighted, or leave out --learn-from.")
    if fit and method != "fusion":
        raise InputError("Only the fusion method fits blocks. Add --method fusion, or leave out --fit.")
    path = Path(file.name)
    page, granularity = _read(file.read(), path)
    segmentations = list(page.segmentations.values())
    if not segmentations:
        raise InputError(f"{path} holds no segmentation. Give a file with one for each contributor.")
    if method == "majority":
        best = majority(segmentations, tolerance, nested=not flat, granularity=granularity)
    elif method == "weighted":
        poll = take_poll(page.segmentations, tolerance, nested=not flat, granularity=granularity)
        others = _other_pages(learn_from, path) if learn_from else ()
        polls = (take_poll(other.segmentations, tolerance, nested=not flat) for other in others)
        best = vote(poll, learn([poll, *polls])).best
    else:
        best = fusion(segmentations, nodes_to_fit(_nodes_beside(path, page), path) if fit else None)
        if page.nested_blocks:
            say("Note: fusion gives only the top level. For a tree, use --method majority or weighted.")
    if not best:
        say("Note: the people agree on no block. Try another --method, or a greater --tolerance.")
    votes = tuple((voted.geometric_score, voted.semantic_score) for voted in best)
    mark = joined(*(page.assisted_by.get(name, ()) for name in page.segmentations))
    result = SegmentationRecord(BEST, method, tuple(voted.block for voted in best), votes=votes, assisted_by=mark)
    is_tree = method != "fusion" and not flat and (page.nested_blocks or depth(result.blocks) > 1)
    record = PageRecord(page.id, Snapshot(page.width, page.height), nested_blocks=is_tree)
    click.echo(webis_pages.write(record, result), nl=False)


def _read(data: bytes, path: Path) -> tuple[WebisPage, int]:
    """The page with its voters' work, and their granularity."""
    page = read_labelled(data, path)
    voters, granularity = voters_of(page, data, path)
    drawn = {name: [block for block in page.segmentations[name] if block.area > 0] for name in voters}
    return replace(page, segmentations=drawn), granularity


def _nodes_beside(path: Path, page: WebisPage) -> Layout | None:
    nodes = folder.read_file(path.with_name(folder.NODES))
    return None if nodes is None else webis_nodes.read(nodes, None, page.width, page.height)


def _other_pages(folder: Path, own: Path) -> Iterable[WebisPage]:
    paths = [path for path in sorted(folder.rglob("*.json")) if path.name == own.name]
    if not paths:
        raise InputError(f"{folder} holds no file named {own.name}. Give the folder that holds the pages' folders.")
    return (_read(path.read_bytes(), path)[0] for path in paths if path.resolve() != own.resolve())
