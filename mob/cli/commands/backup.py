from pathlib import Path

import click


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write the database and the files that it names to FILE. The site may be running."""
    from mob.startup import database_errors_explained, ensure_site_exists, start_django
    from pageseg.errors import InputError

    if not file.parent.is_dir():
        raise InputError(f"There is no folder {file.parent}. Make it, or choose another place.")
    if file.exists() and not file.is_file():
        raise InputError(f"{file} is not an ordinary file. Name one, and copy it afterwards.")
    ensure_site_exists()
    start_django()
    from mob.backup.site_save import back_up

    with database_errors_explained():
        manifest = back_up(file)
    click.echo(f"Saved {manifest.rows:,} rows and {manifest.files:,} files in {file}.", err=True)
