"""`mob truth`: what a collection's algorithms are scored against."""

import click

from mob.cli.stored_work import collection_named
from mob.cli.terminal import say
from mob.startup import ensure_site_exists, start_django
from segmentations.truth_choice import choose_truth, chosen_truth, truth_choices


@click.command()
@click.argument("collection")
@click.argument("name", required=False)
def command(collection: str, name: str | None) -> None:
    ensure_site_exists()
    start_django()
    found = collection_named(collection)
    if name is None:
        say(f"The choices are: {', '.join(truth_choices(found))}.")
    else:
        choose_truth(None, found, name)
    click.echo(chosen_truth(found))
