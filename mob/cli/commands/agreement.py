"""`mob agreement`: how far the segmentations of one page agree."""

from pathlib import Path

import click

from mob.cli.batch import print_line


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--name", "names", metavar="N", multiple=True, help="A segmentation to include. By default, people's.")
@click.option("--fit", is_flag=True, help="Fit the blocks to the DOM first.")
@click.option("--make-edges", is_flag=True, help="Make missing edge images from screenshot.png.")
@click.option("--heat-map", type=click.Path(dir_okay=False, path_type=Path), help="Write the heat map to this PNG.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def command(
    file: Path, names: tuple[str, ...], fit: bool, make_edges: bool, heat_map: Path | None, as_json: bool
) -> None:
    """Measure the agreement of the segmentations in a Webis JSON file."""
    from mob.cli.voters import voters_of
    from pageseg.consensus.dom_fit import fit_all
    from pageseg.errors import InputError
    from pageseg.metrics import agreement
    from pageseg.metrics.page_files import read_page_files
    from pageseg.metrics.table import Table

    files = read_page_files(file)
    chosen = names or voters_of(files.page, file.read_bytes(), file)
    segmentations, layout = [files.blocks(name) for name in chosen], files.layout()
    if fit:
        if layout is None:
            raise InputError(f"--fit needs the page's nodes. Put nodes.csv beside {file}.")
        segmentations = fit_all(segmentations, layout)
    result = files.known_types(agreement.agreement(segmentations, layout, files.edge_images(make=make_edges)))
    if heat_map:
        heat_map.write_bytes(agreement.heat_map(segmentations, files.page.width, files.page.height))
    if as_json:
        print_line({name: figures.to_json() for name, figures in result.items()})
    else:
        click.echo(str(Table(["element type", "F1", "max"], [[name, row.f1, row.max] for name, row in result.items()])))
