"""The options of the commands that walk a site."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from mob.cli.batch import Batch
from mob.cli.terminal import say
from mob.cli.value_types import NumberRange
from pageseg.fetch import Guard
from pageseg.mining.site_walk import Journey, Walk

_FOR_A_WALK = ("allow_host", "max_pages", "max_depth", "query", "start_at")


def _is_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def takes_journey(max_pages: int = 50) -> Callable[[Any], Callable[..., None]]:
    """Goes under `takes_pages`. The command takes `delay`, and `journey`, which is None without --start."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.option("--start", metavar="URL", help="Walk a site from this page.")
        @click.option("--allow-host", multiple=True, metavar="HOST", help="A host to visit besides the start's.")
        @click.option("--max-pages", default=max_pages, show_default=True, help="The most pages to fetch.")
        @click.option("--max-depth", type=click.IntRange(0), help="The most steps from the start.  [default: any]")
        @click.option(
            "--delay", default=1.0, show_default=True, type=NumberRange(0, 600), help="Seconds between requests."
        )
        @wraps(command)
        def walker(
            *, start: str | None, allow_host: tuple[str, ...], max_pages: int, max_depth: int | None, **arguments: Any
        ) -> None:
            if start is None:
                if needless := next(filter(_is_given, _FOR_A_WALK), None):
                    raise click.UsageError(f"--{needless.replace('_', '-')} needs --start.")
                return command(journey=None, **arguments)
            if arguments["guard"] is None:
                raise click.UsageError("--start walks a site on the network. Give saved pages, or leave --offline out.")
            journey = Journey(
                start,
                hosts=allow_host,
                max_pages=max_pages,
                max_depth=max_depth,
                delay=arguments["delay"],
                expects_end=not _is_given("max_pages"),
            )
            return command(journey=journey, **arguments)

        return walker

    return decorate


def walk_of(journey: Journey, guard: Guard, batch: Batch) -> Walk:
    """Each lost page is a failure of the batch."""
    return Walk(journey, guard, on_note=lambda message: say(f"Note: {message}"), on_loss=batch.fail)
