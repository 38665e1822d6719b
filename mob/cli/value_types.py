"""The kinds of value that several commands take."""

import math
from pathlib import Path
from typing import Any

import click

FILE = click.Path(dir_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
GRANULARITY = click.IntRange(0, 10)


class NumberRange(click.FloatRange):
    """Click's own lets `nan` pass."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)
