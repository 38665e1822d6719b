import sys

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
@click.option(
    "--revoke-tokens/--keep-tokens",
    default=None,
    help="What becomes of their API tokens. Without either, a terminal asks and a script keeps them.",
)
def set_password(name: str, password: str, revoke_tokens: bool | None) -> None:
    """Set a user's password."""
    from mob.startup import start_django

    start_django()
    from accounts.users import account_named, change_password

    count = account_named(name).tokens.count()
    if count and revoke_tokens is None and sys.stdin.isatty():
        revoke_tokens = click.confirm(f"Also revoke their API tokens ({count})?", err=True)
    change_password(name, password, revoke_tokens=bool(revoke_tokens))
    click.echo(f"{name} can now log in with the new password.", err=True)
    if count:
        fate = "are revoked" if revoke_tokens else "still work. --revoke-tokens ends them"
        click.echo(f"Their API tokens ({count}) {fate}.", err=True)
