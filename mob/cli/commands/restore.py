from pathlib import Path

import click

from mob.cli.questions import agrees
from pageseg.errors import InputError


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", "-y", is_flag=True, help="Replace existing data without asking.")
@click.option("--check", is_flag=True, help="Only say whether FILE has every file whole, and fits this version.")
def command(file: Path, yes: bool, check: bool) -> None:
    """Replace the site's data with a backup. Stop the server and the workers first."""
    from mob.backup.archive import verified
    from mob.startup import configure_django, database_errors_explained

    with verified(file) as (archive, manifest):
        configure_django()
        from mob.backup.contents import faults_in
        from mob.backup.site_restore import ensure_restorable, ensure_site_is_stopped, has_data, restore

        ensure_restorable(manifest)
        content = f"{manifest.rows:,} rows and {manifest.files:,} files of {manifest.made_at}"
        faults = faults_in(archive, manifest)
        shortfall = f"{file} is not whole. {faults}\nIt can be restored, but what needs those files will lack them."
        if check:
            if faults:
                raise InputError(f"{shortfall} Prefer another backup.")
            click.echo(f"{file} is whole: {content}.", err=True)
            return
        with database_errors_explained():
            ensure_site_is_stopped()
            if faults:
                click.echo(shortfall, err=True)
            if not yes and has_data(archive) and not agrees(f"This site has data. Replace it all with {content}?"):
                raise InputError("Nothing was changed. To replace the site's data, answer y, or add --yes.")
            restore(archive, manifest, faults.damaged)
    click.echo(f"Restored {content}.", err=True)
