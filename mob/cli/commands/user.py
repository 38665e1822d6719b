import click

from mob.cli.batch import Batch


@click.group("user")
def command() -> None:
    """Manage accounts."""


@command.command("add")
@click.argument("names", nargs=-1, required=True)
@click.option(
    "--role",
    type=click.Choice(["contributor", "evaluator", "admin"], case_sensitive=False),
    default="contributor",
    show_default=True,
)
def add(names: tuple[str, ...], role: str) -> None:
    """Make active users with no password yet, and print NAME TOKEN for each."""
    from mob.startup import start_django

    start_django()
    from accounts.users import add_user_with_token

    batch = Batch()
    for name in names:
        with batch.item(name):
            click.echo(f"{name} {add_user_with_token(name, role)}")
    batch.finish()


@command.command("password")
@click.argument("name")
@click.password_option()
def set_password(name: str, password: str) -> None:
    """Set a user's password."""
    from mob.startup import start_django

    start_django()
    from accounts.users import change_password

    change_password(name, password)
    click.echo(f"{name} can now log in with the new password.", err=True)
