"""The parts of the library that need an extra of `pyproject.toml`."""

from importlib.util import find_spec

_MODULES = {"capture": ("playwright", "scipy"), "training": ("sklearn",), "search": ("tantivy", "Stemmer", "filelock")}


class MissingExtraError(ImportError):
    """Not an `InputError`, which would pass for the fault of one page."""


def require_extra(extra: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        remedy = f'pip install "./pageseg[{extra}]"'
        raise MissingExtraError(f"pageseg is installed without its {extra} extra. In MoB's repository, run: {remedy}")
