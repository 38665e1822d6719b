from typing import BinaryIO

import click


@click.command("consensus")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--method",
    type=click.Choice(["majority", "fusion"], case_sensitive=False),
    default="majority",
    show_default=True,
)
@click.option(
    "--tolerance",
    type=click.IntRange(0),
    default=30,
    show_default=True,
    help="For majority: the most pixels by which similar blocks differ.",
)
@click.option("--fit", is_flag=True, help="For fusion: first fit the blocks to the nodes.csv beside FILE.")
def command(file: BinaryIO, method: str, tolerance: int, fit: bool) -> None:
    """Compute the best segmentation of those in a Webis JSON file, and print it as Webis JSON."""
    from dataclasses import replace
    from pathlib import Path

    from pageseg.errors import InputError
    from pageseg.formats import webis, webis_nodes

    page = webis.read(file.read(), file.name)
    segmentations = [[block for block in blocks if block.area > 0] for blocks in page.segmentations.values()]
    if not segmentations:
        raise InputError(f"{file.name} holds no segmentation. Give a file with one for each contributor.")
    if method == "majority":
        from pageseg.consensus.majority import majority

        best = majority(segmentations, tolerance)
    else:
        from pageseg.consensus.fusion import fusion

        nodes = Path(file.name).with_name("nodes.csv")
        best = fusion(
            segmentations, webis_nodes.read(nodes.read_bytes(), None, page.width, page.height) if fit else None
        )
    click.echo(webis.write(replace(page, segmentations={method: [voted.block for voted in best]})), nl=False)
