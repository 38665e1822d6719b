import click

from mob.cli.terminal import agrees, say
from mob.startup import database_errors_explained, ensure_site_exists, start_django
from pageseg.errors import InputError
from repository.file_names import all_names
from repository.file_notices import let_go
from repository.files import file_store
from repository.stray_files import marks_among, strays_among


@click.command()
@click.option("--yes", "-y", is_flag=True, help="Delete without asking.")
def command(yes: bool) -> None:
    """The site may be running."""
    ensure_site_exists()
    start_django()
    with database_errors_explained():
        listed = set(file_store().names())
        named = set(all_names())
        strays = strays_among(listed, named)
        say(f"The database names {len(named):,} files, and the store lacks {len(named - listed):,}.")
        question = f"It has {len(strays):,} others, which another site may need. Delete them for good?"
        if strays and not yes and not agrees(question):
            raise InputError("Nothing was deleted. If this is the store's only database, answer y, or add --yes.")
        file_store().delete_all(marks_among(listed))
        let_go({source for source, _ in strays})
    say(f"{len(strays):,} files go within a minute, or after a backup that is running.")
