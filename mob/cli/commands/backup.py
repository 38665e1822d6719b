from pathlib import Path

import click

from mob.backup.site_save import back_up
from mob.cli.out_file import ensure_replaceable
from mob.cli.terminal import say
from mob.cli.value_types import FILE
from mob.startup import database_errors_explained, ensure_site_exists, start_django
from pageseg.errors import InputError


@click.command()
@click.argument("file", type=FILE)
def command(file: Path) -> None:
    """The site may be running."""
    if not file.parent.is_dir():
        raise InputError(f"There is no folder {file.parent}. Make it, or choose another place.")
    if file.exists() and not file.is_file():
        raise InputError(f"{file} is not an ordinary file. Name one, and copy it afterwards.")
    ensure_site_exists()
    ensure_replaceable(file, "a backup")
    start_django()
    with database_errors_explained():
        manifest = back_up(file)
    say(f"Saved {manifest.rows:,} rows and {manifest.files:,} files in {file}.")
