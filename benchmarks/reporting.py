"""What the benchmarks share: where the real data is, and how a figure is printed."""

import os
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
SKIPPED = 77
"""The exit status of a benchmark that lacks what it needs."""


def skip(reason: object) -> NoReturn:
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def data_folder(name: str) -> Path:
    """A folder of the evaluation data. The benchmark ends, and says why, where it is absent."""
    folder = Path(os.environ.get("MOB_SHARED_DATA", ROOT.parent / "shared" / "data")) / name
    if not folder.exists():
        skip(f"{folder} is absent. Set MOB_SHARED_DATA to the evaluation data.")
    return folder


def report(
    name: str, value: float, unit: str = "", *, at_most: float | None = None, at_least: float | None = None
) -> None:
    verdict = ""
    if at_most is not None:
        verdict = f"target at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    print(f"{name:<68} {value:>10.4g} {unit:<8} {verdict}".rstrip(), flush=True)
