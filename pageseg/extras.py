"""The parts of the library that need an extra of `pyproject.toml`."""

from importlib.util import find_spec

_MODULES = {
    "capture": ("playwright", "scipy"),
    "training": ("sklearn",),
    "search": ("tantivy", "Stemmer", "filelock"),
    "parquet": ("pyarrow",),
    "datatrove": ("datatrove",),
}


def require_extra(extra: str, error: type[Exception] = ImportError) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        remedy = f'pip install "./pageseg[{extra}]"'
        raise error(f"pageseg is installed without its {extra} extra. In MoB's repository, run: {remedy}")
