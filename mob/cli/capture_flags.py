"""The flags of the commands that show a page in Chromium."""

from collections.abc import Callable
from typing import TypeVar

import click

from pageseg.view import DEVICES

Command = TypeVar("Command", bound=Callable[..., object])

always_offline_option = click.option(
    "--offline", is_flag=True, expose_value=False, help="Load nothing from the network. Archives never do."
)
width_option = click.option(
    "--width", type=int, help="The window's width in pixels.  [default: the device's, 1366 on a desktop]"
)


def view_options(command: Command) -> Command:
    """`--device`, `--dark`, `--click` and `--wait-for`. They come named as in `CaptureOptions`."""
    options = (
        click.option(
            "--device",
            type=click.Choice(DEVICES, case_sensitive=False),
            help="Show the page as this device does, in a window of its size.",
        ),
        click.option("--dark", is_flag=True, help="Ask the page for its dark colour scheme."),
        click.option(
            "--click",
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
