"""Results go to standard output. All that is said to the person goes to standard error."""

import json
from typing import Any

import click


def print_text(text: str, end: str = "\n") -> None:
    """In UTF-8, whatever the terminal's encoding."""
    click.echo((text + end).encode(errors="replace"), nl=False)


def print_line(record: Any) -> None:
    print_text(json.dumps(record, ensure_ascii=False))


def say(message: object) -> None:
    click.echo(message, err=True)


def agrees(question: str) -> bool:
    """No, also where nobody is there to answer."""
    try:
        return click.confirm(question, err=True)
    except click.Abort:
        say("")
        return False
