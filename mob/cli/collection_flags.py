"""The flags of the commands that put pages into a collection."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click


def collection_options(command: Callable[..., None]) -> Callable[..., None]:
    """`--collection`, `--public` and `--private`. The command takes `collection`, and `public`: None with no flag."""

    @click.option(
        "--collection", default="default", show_default=True, help="Made if it is new. The default one is public."
    )
    @click.option("--public", is_flag=True, help="Make the new collection public. One that is not is refused.")
    @click.option(
        "--private", is_flag=True, help="Make it for members only, as with neither flag. A public one is refused."
    )
    @wraps(command)
    def with_wish(*, public: bool, private: bool, **arguments: Any) -> None:
        if public and private:
            raise click.UsageError("--public and --private are opposites. Give only one.")
        command(public=public if public or private else None, **arguments)

    return with_wish
