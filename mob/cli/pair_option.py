"""An option that is written `NAME=VALUE`, any number of times."""

from collections.abc import Sequence
from typing import Any

import click

Pairs = list[tuple[str, str]]


def _pairs(_context: click.Context, option: click.Parameter, given: Sequence[str]) -> Pairs:
    for pair in given:
        if "=" not in pair:
            raise click.BadParameter(f'"{pair}" has no "=". Write {option.metavar}.')
    return [(name.strip(), value.strip()) for name, _, value in (pair.partition("=") for pair in given)]


def pair_option(flag: str, name: str, metavar: str, text: str) -> Any:
    return click.option(flag, name, multiple=True, metavar=metavar, callback=_pairs, help=f"{text} May be repeated.")
