"""`mob truth`: what a collection's algorithms are scored against."""

import click

from mob.startup import start_django


@click.command("truth")
@click.argument("collection")
@click.argument("name", required=False)
def command(collection: str, name: str | None) -> None:
    """Print a collection's ground truth, or make the method or reference NAME its ground truth."""
    start_django()
    from mob.cli.stored_work import collection_named
    from segmentations.truth_choice import choose_truth, chosen_truth, truth_choices

    found = collection_named(collection)
    if name is None:
        click.echo(f"The choices are: {', '.join(truth_choices(found))}.", err=True)
    else:
        choose_truth(None, found, name)
    click.echo(chosen_truth(found))
