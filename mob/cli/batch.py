"""Running a command over many inputs, where one bad input does not stop the rest."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

import click

from mob.cli.terminal import say
from pageseg.errors import InputError

T = TypeVar("T")


def progress(items: Iterable[T], unit: str, total: int | None = None) -> Iterable[T]:
    """A progress bar on standard error, where that is a terminal. `unit` is in the singular."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm  # Its import takes a tenth of a short command's time.

    return tqdm(items, unit=f" {unit}s", total=total, leave=False)


class Batch:
    """Reports each bad input on standard error. `finish`, and the end of `with`, exit with 2 if there was one."""

    def __init__(self, fatal: tuple[type[InputError], ...] = ()) -> None:
        """`fatal` are the errors that no input causes, and that every other one would meet too."""
        self._fatal = fatal
        self.failures = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self.finish()

    @contextmanager
    def item(self, name: object) -> Iterator[None]:
        try:
            yield
        except self._fatal:
            raise
        except InputError as error:
            self.fail(name, str(error))
        except BrokenPipeError:
            raise
        except OSError as error:
            self.fail(name, f"{error.strerror or error}. Check the path.")

    def fail(self, name: object, reason: str) -> None:
        self.failures += 1
        say(f"Error: {name}: {reason}")

    def finish(self) -> None:
        if self.failures:
            raise click.exceptions.Exit(2)
