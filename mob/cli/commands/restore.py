from pathlib import Path

import click

from pageseg.errors import InputError


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", "-y", is_flag=True, help="Replace existing data without asking.")
@click.option("--check", is_flag=True, help="Only say whether FILE is whole, and fits this version.")
def command(file: Path, yes: bool, check: bool) -> None:
    """Replace the site's data with a backup. Stop the server and the workers first."""
    from mob.backup.archive import verified
    from mob.startup import configure_django, database_errors_explained

    with verified(file) as (archive, manifest):
        configure_django()
        from mob.backup.restoring import ensure_restorable, has_data, restore

        ensure_restorable(manifest)
        content = f"{manifest.rows:,} rows and {manifest.files:,} files of {manifest.made_at}"
        if check:
            click.echo(f"{file} is whole: {content}.", err=True)
            return
        with database_errors_explained():
            if not yes and has_data() and not _agrees(f"This site has data. Replace it all with {content}?"):
                raise InputError("Nothing was changed. To replace the site's data, answer y, or add --yes.")
            restore(archive, manifest)
    click.echo(f"Restored {content}.", err=True)


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question, err=True)
    except click.Abort:
        click.echo(err=True)
        return False
