"""The `mob` command. Each module of `mob.cli.commands` is the subcommand of its name."""

import gc
import importlib
import pkgutil
from typing import Any

import click

from mob.cli import commands
from pageseg.errors import InputError

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_SECTIONS = {
    "Run the site": ("serve", "worker", "user", "backup", "restore", "tidy", "manage"),
    "Work on the site's collections": ("add", "import", "imports", "export", "truth", "releases", "runs", "search"),
    "Capture and segment pages": ("capture", "segment", "train"),
    "Compare segmentations in files": ("consensus", "agreement", "evaluate"),
    "Use a page's blocks": ("diff", "hide", "html5", "importance"),
    "Extract text and data from pages": ("template", "wrapper", "acquire"),
}


class BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # A trailing underscore lets a module have the name of a keyword, as `import_` does.
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                return importlib.import_module(f"{commands.__name__}.{module.name}").command
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """By job, and each with its whole first sentence."""
        found = {name: command for name in self.list_commands(ctx) if (command := self.get_command(ctx, name))}
        others = [name for name in found if not any(name in names for names in _SECTIONS.values())]
        width = max(map(len, found))
        for title, names in {**_SECTIONS, "Other commands": others}.items():
            if rows := [(name.ljust(width), found[name].get_short_help_str(200)) for name in names if name in found]:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise BadInput(f"{place}{error.strerror or error}. Correct that and run the command again.") from error


@click.group(cls=_Commands, name="mob", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mob-segmentation")
def main() -> None:
    """MoB: segment web pages, compute their ground truth, and put the blocks to use."""
    # Requests and page trees are made of many small objects, and by default the collector runs after every 700.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
