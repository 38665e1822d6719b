from pathlib import Path

import click

from mob.backup.archive import verified
from mob.backup.contents import faults_in
from mob.backup.site_restore import ensure_restorable, ensure_site_is_stopped, has_data, restore
from mob.cli.terminal import agrees, say
from mob.cli.value_types import EXISTING_FILE
from mob.django_load import configure_django
from mob.startup import database_errors_explained
from pageseg.errors import InputError


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--yes", "-y", is_flag=True, help="Replace existing data without asking.")
@click.option("--check", is_flag=True, help="Only say whether FILE has every file whole, and fits this version.")
def command(file: Path, yes: bool, check: bool) -> None:
    """Stop the server and the workers first."""
    with verified(file) as (archive, manifest):
        configure_django()
        ensure_restorable(manifest)
        content = f"{manifest.rows:,} rows and {manifest.files:,} files of {manifest.made_at}"
        faults = faults_in(archive, manifest)
        shortfall = f"{file} is not whole. {faults}\nIt can be restored, but what needs those files will lack them."
        if check:
            if faults:
                raise InputError(f"{shortfall} Prefer another backup.")
            say(f"{file} is whole: {content}.")
            return
        with database_errors_explained():
            ensure_site_is_stopped()
            if faults:
                say(shortfall)
            if not yes and has_data(archive) and not agrees(f"This site has data. Replace it all with {content}?"):
                raise InputError("Nothing was changed. To replace the site's data, answer y, or add --yes.")
            restore(archive, manifest, faults.damaged)
    say(f"Restored {content}.")
