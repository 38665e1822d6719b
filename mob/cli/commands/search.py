"""`mob search`: the repository's pages, ranked."""

import click

from mob.cli.batch import print_line
from pageseg.errors import InputError


@click.command("search")
@click.argument("words", nargs=-1, required=True, metavar="QUERY")
@click.option("--collection", default="", help="Search only this collection.")
@click.option("--label", default="", help="Search only the blocks with this label.")
@click.option("--feedback", is_flag=True, help="Add terms from the best blocks, and search again.")
@click.option(
    "--unit",
    type=click.Choice(["page", "dom", "vips"], case_sensitive=False),
    help="What feedback takes its terms from. It implies --feedback.  [default: vips]",
)
@click.option("--limit", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many pages.")
def command(words: tuple[str, ...], collection: str, label: str, feedback: bool, unit: str | None, limit: int) -> None:
    """Print the best pages for QUERY, a line of JSON each, with the matching block."""
    from mob.startup import start_django

    if not (query := " ".join(words).strip()):
        raise InputError("The query is empty. Give one or more words.")
    start_django()
    from extraction.search.question_answer import Access, answer
    from extraction.search.questions import Question
    from extraction.search.tasks import BACKLOG as ENTRIES
    from extraction.search.wire_format import result_json
    from extraction.site_templates.tasks import BACKLOG as TEMPLATES

    access = Access.of_operator()
    collections = access.chosen_collections(collection)
    if TEMPLATES.notes.filter(collection_id__in=collections.values("pk")).exists():
        click.echo("Indexing the new pages first.", err=True)
    TEMPLATES.finish_now(collections)
    ENTRIES.finish_now(collections)
    found = answer(Question(query, collection, label, unit or ("vips" if feedback else None), limit=limit), access)
    if found.added_terms:
        click.echo(f"Added terms: {', '.join(found.added_terms)}", err=True)
    if not found.results:
        click.echo("No page matches.", err=True)
    for result in found.results:
        print_line(result_json(result) | ({"added_terms": found.added_terms} if feedback or unit else {}))
