"""The flags of the commands that show a page in Chromium."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import click

from pageseg.fetch import owner_guard
from pageseg.view import DEVICES

Command = TypeVar("Command", bound=Callable[..., object])

_OFFLINE_HELP = "Load nothing from the network. A saved page goes without what it links to, and an address is refused."
_PRIVATE_HELP = "Let pages reach loopback and private addresses. Without it, only a URL that is at one may."
always_offline_option = click.option(
    "--offline", is_flag=True, expose_value=False, help="Load nothing from the network. Archives never do."
)


def network_options(command: Callable[..., None]) -> Callable[..., None]:
    """`--offline` and `--allow-private-addresses`. The command takes `guard`, which is None offline."""

    @click.option("--offline", is_flag=True, help=_OFFLINE_HELP)
    @click.option("--allow-private-addresses", is_flag=True, help=_PRIVATE_HELP)
    @wraps(command)
    def with_guard(*, offline: bool, allow_private_addresses: bool, **arguments: Any) -> None:
        command(guard=owner_guard(offline=offline, allow_private_addresses=allow_private_addresses), **arguments)

    return with_guard


def view_options(command: Command) -> Command:
    """`--device`, `--dark`, `--click` and `--wait-for`."""
    options = (
        click.option(
            "--device",
            type=click.Choice(DEVICES, case_sensitive=False),
            help="Show the page as this device does, in a window of its size.",
        ),
        click.option("--dark", is_flag=True, help="Ask the page for its dark colour scheme."),
        click.option(
            "--click",
            "clicks",
            multiple=True,
            metavar="SELECTOR",
            help="Click the element that matches, once the page has loaded. May be repeated.",
        ),
        click.option(
            "--wait-for", default="", metavar="SELECTOR", help="After any clicks, wait until a matching element shows."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command
