"""`mob search`: the repository's pages, ranked."""

import click

from extraction.search.question_answer import Access, answer
from extraction.search.questions import Question
from extraction.search.tasks import BACKLOG as ENTRIES
from extraction.search.wire_format import result_json
from extraction.site_templates.tasks import BACKLOG as TEMPLATES
from extraction.site_templates.unread_captures import retry_under_a_higher_limit
from mob.cli.terminal import print_line, say
from mob.cli.value_types import one_of
from mob.startup import ensure_site_exists, start_django
from pageseg.errors import InputError


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUERY")
@click.option("--collection", default="", help="Search only this collection.")
@click.option("--label", default="", help="Search only the blocks with this label.")
@click.option("--feedback", is_flag=True, help="Add terms from the best blocks, and search again.")
@click.option(
    "--unit",
    type=one_of("page", "dom", "vips"),
    help="What feedback takes its terms from. It implies --feedback.  [default: vips]",
)
@click.option("--limit", type=click.IntRange(1, 1000), default=10, show_default=True, help="How many pages.")
def command(words: tuple[str, ...], collection: str, label: str, feedback: bool, unit: str | None, limit: int) -> None:
    if not (query := " ".join(words).strip()):
        raise InputError("The query is empty. Give one or more words.")
    ensure_site_exists()
    start_django()
    access = Access.of_operator()
    collection_ids = set(access.chosen_collections(collection).values_list("pk", flat=True))
    retry_under_a_higher_limit()
    if collection_ids.intersection(TEMPLATES.stale_subjects()):
        say("Indexing the new pages first.")
    TEMPLATES.finish_now(collection_ids)
    ENTRIES.finish_now(collection_ids)
    found = answer(Question(query, collection, label, unit or ("vips" if feedback else None), limit=limit), access)
    if found.added_terms:
        say(f"Added terms: {', '.join(found.added_terms)}")
    for unread in found.unread:
        say(f"{unread.capture.page} is left out. {unread.reason}")
    if not found.results:
        say("No page matches.")
    for result in found.results:
        print_line(result_json(result) | ({"added_terms": found.added_terms} if feedback or unit else {}))
