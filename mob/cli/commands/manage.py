import click
from django.core.management import execute_from_command_line

from mob.django_load import configure_django


@click.command("manage", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    configure_django()
    execute_from_command_line(["mob manage", *arguments])
