"""The library's messages are English, unless a program that uses it installs a translator."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def install(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def gettext(message: str) -> str:
    return _translate(message)


def grouped(number: float) -> str:
    """2,048 in English. In Spanish and French, that comma would mark decimals."""
    # Translators: what stands between groups of three digits.
    return f"{number:,}".replace(",", gettext(","))
