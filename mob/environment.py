"""Reading settings from environment variables. A value that cannot be used is refused, with the remedy."""

import os
from urllib.parse import urlsplit

from pageseg.errors import InputError

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int, least: int = 1) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise InputError(f"{name} is {value!r}. Give a whole number of at least {least}, in digits only.")
    return int(value)


def choice(name: str, default: str, choices: tuple[str, ...]) -> str:
    value = text(name, default)
    if value.lower() not in choices:
        raise InputError(f"{name} is {value!r}. Choose among {', '.join(choices)}.")
    return value.lower()


def flag(name: str) -> bool:
    return choice(name, "0", _YES + _NO) in _YES


def address(name: str, schemes: tuple[str, ...], example: str) -> str:
    """Empty where it is not set. The refusal leaves the value out, because it may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        is_usable = parts.scheme in schemes and "://" in value and parts.port != 0
    except ValueError:
        is_usable = False
    if value and not is_usable:
        raise InputError(f"{name} is not an address like {example}. Correct it, and percent-encode any password in it.")
    return value


def site_address(name: str) -> str:
    """As a browser writes the site's origin."""
    example = "https://mob.example.org"
    value = address(name, ("http", "https"), example).rstrip("/").lower()
    parts = urlsplit(value)
    if value and (not parts.hostname or value != f"{parts.scheme}://{parts.netloc}" or "@" in value):
        raise InputError(f"{name} must be a host with nothing after it, like {example}. Give MoB a host of its own.")
    return value
