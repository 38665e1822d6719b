import sys

import click

from accounts.users import account_named, add_user_with_token, change_password
from mob.cli.batch import Batch
from mob.cli.terminal import say
from mob.cli.value_types import one_of
from mob.startup import start_django

command = click.Group("user")


@command.command("add")
@click.argument("names", nargs=-1, required=True)
@click.option("--role", type=one_of("contributor", "evaluator", "admin"), default="contributor", show_default=True)
def add(names: tuple[str, ...], role: str) -> None:
    """Make active users with no password yet, and print NAME TOKEN for each."""
    start_django()
    with Batch() as batch:
        for name in names:
            with batch.item(name):
                click.echo(f"{name} {add_user_with_token(name, role)}")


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
    start_django()
    count = account_named(name).tokens.count()
    if count and revoke_tokens is None and sys.stdin.isatty():
        revoke_tokens = click.confirm(f"Also revoke their API tokens ({count})?", err=True)
    change_password(name, password, revoke_tokens=bool(revoke_tokens))
    say(f"{name} can now log in with the new password.")
    if count:
        fate = "are revoked" if revoke_tokens else "still work. --revoke-tokens ends them"
        say(f"Their API tokens ({count}) {fate}.")
