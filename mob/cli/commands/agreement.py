"""`mob agreement`: how far the segmentations of one page agree."""

from functools import partial
from pathlib import Path

import click

from mob.cli.terminal import print_line
from mob.cli.tree_flag import is_nested, nested_option
from mob.cli.value_types import FILE
from mob.cli.voters import nodes_to_fit, voters_of
from pageseg.consensus.fitting import fit_all
from pageseg.metrics import agreement
from pageseg.metrics.page_files import read_page_files
from pageseg.metrics.table import Table


@click.command()
@click.argument("file", type=FILE)
@click.option("--name", "names", metavar="N", multiple=True, help="A segmentation to include. By default, people's.")
@click.option("--fit", is_flag=True, help="Fit the blocks to the DOM first.")
@nested_option
@click.option("--make-edges", is_flag=True, help="Make missing edge images from screenshot.png.")
@click.option("--heat-map", type=FILE, help="Write the heat map to this PNG.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def command(
    file: Path,
    names: tuple[str, ...],
    fit: bool,
    nested: bool | None,
    make_edges: bool,
    heat_map: Path | None,
    as_json: bool,
) -> None:
    files = read_page_files(file)
    chosen = names or voters_of(files.page, file.read_bytes(), file)[0]
    segmentations, layout = [files.blocks(name) for name in chosen], files.layout()
    adjust: agreement.Fit = partial(fit_all, layout=nodes_to_fit(layout, file)) if fit else list
    nested, edges = is_nested(nested, files, segmentations), files.edge_images(make=make_edges)
    result = files.known_types(agreement.agreement(segmentations, layout, edges, nested=nested, fit=adjust))
    if heat_map:
        size = files.page.width, files.page.height
        heat_map.write_bytes(agreement.heat_map(segmentations, *size, nested=nested, fit=adjust))
    if as_json:
        print_line({name: figures.to_json() for name, figures in result.items()})
    else:
        click.echo(str(Table(["element type", "F1", "max"], [[name, row.f1, row.max] for name, row in result.items()])))
