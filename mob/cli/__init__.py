"""The `mob` command. Each module of `mob.cli.commands` is the subcommand of its name, and is imported only to run."""

import gc
import os
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from inspect import cleandoc
from keyword import iskeyword
from types import ModuleType
from typing import Any

import click

from pageseg.errors import InputError

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_ON_THE_SITE = {
    "Run the site": {
        "serve": "Migrate the database and serve the site.",
        "worker": "Run Celery workers on REDIS_URL.",
        "user": "Manage accounts.",
        "backup": "Write the database and the files that it names to FILE.",
        "restore": "Replace the site's data with a backup.",
        "tidy": "Delete the stored files that no row names, where the server does not dare to.",
        "manage": "Run one of Django's management commands.",
    },
    "Work on the site's collections": {
        "add": "Capture pages into a collection.",
        "import": "Load data sets into a collection.",
        "imports": "List the imports, and undo one.",
        "export": "Write a collection as a data set.",
        "truth": "Print a collection's ground truth, or make the method or reference NAME its ground truth.",
        "releases": "Freeze a collection's ground truth.",
        "runs": "Score algorithms on a collection.",
        "search": "Print the best pages for QUERY, a line of JSON each, with the matching block.",
    },
}
"""The commands that need Django, by section, each with the first sentence of its help."""
_ON_FILES = {
    "Capture and segment pages": {
        "capture": "Freeze pages as capture folders.",
        "crawl": "Archive a site in one WARC file.",
        "segment": "Divide pages into blocks.",
        "train": "Train MoB's segmenter, or its main-text model, on ground truth.",
    },
    "Compare segmentations in files": {
        "consensus": "Compute the best segmentation of those in a Webis JSON file.",
        "agreement": "Measure the agreement of the segmentations in a Webis JSON file.",
        "evaluate": "Score a segmentation against the ground truth.",
    },
    "Use a page's blocks": {
        "diff": "Compare two versions of a page, and advise on keeping the new one.",
        "hide": "Take the blocks with given labels out of a page.",
        "html5": "Give a page header, nav, main, article, aside and footer elements, with its look unchanged.",
        "importance": "Rank a page's blocks by importance, with each one's share of the words and links.",
    },
    "Extract text and data from pages": {
        "template": "Find the templates of sites, and remove them from pages.",
        "wrapper": "Learn a site's template without labels, and extract its data.",
        "acquire": "Find the pieces of an ontology in pages of any site.",
    },
}
_SECTIONS = _ON_THE_SITE | _ON_FILES
_SUMMARIES = {name: summary for section in _SECTIONS.values() for name, summary in section.items()}


def import_after_django(module: str) -> ModuleType:
    """The one door to Django, through which a module may import models at its top."""
    from mob.django_load import load_django

    load_django()
    return import_module(module)


@cache
def _load_command(name: str) -> click.Command:
    if name == "template":
        # Its work is spread over processes. NumPy's own threads, which start with its import, would only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    load = import_after_django if any(name in section for section in _ON_THE_SITE.values()) else import_module
    command = load(f"mob.cli.commands.{name}{'_' * iskeyword(name)}").command
    command.help = f"{_SUMMARIES[name]}\n\n{cleandoc(command.help or '')}"
    # What was imported stays to the end, where collecting it would take a quarter as long as a short command.
    gc.freeze()
    return command


class BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load_command(cmd_name) if cmd_name in _SUMMARIES else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # Click suggests only among the commands that are loaded.
        if args[0] not in _SUMMARIES and not ctx.resilient_parsing:
            for near in get_close_matches(args[0], _SUMMARIES, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {near!r}?")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _SUMMARIES))
        for title, section in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        # Imports, requests and page trees make many small objects, and by default the collector runs after every 700.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(str(error)) from error
        except click.NoSuchOption as error:
            prints = error.cmd is not None and not isinstance(error.cmd, click.Group)
            if error.option_name != "--out" or not prints or ctx.invoked_subcommand in _ON_THE_SITE["Run the site"]:
                raise
            raise click.UsageError("This command has no --out. Save what it prints with > FILE.", error.ctx) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise BadInput(f"{place}{error.strerror or error}. Correct that and run the command again.") from error


@click.group(cls=_Commands, name="mob", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mob-segmentation")
def main() -> None:
    """MoB: segment web pages, compute their ground truth, and put the blocks to use."""
