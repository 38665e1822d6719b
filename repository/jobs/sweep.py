"""The sweep, which finds the work that no message announced."""

import logging
from collections.abc import Callable

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2

Sweeper = Callable[[], None]
_SWEEPERS: list[Sweeper] = []


def sweeper(function: Sweeper) -> Sweeper:
    """Runs the function in every sweep, on any worker. It must be quick when there is nothing to do."""
    _SWEEPERS.append(function)
    return function


def run_sweepers() -> None:
    for function in _SWEEPERS:
        try:
            function()
        except Exception:
            logger.exception("The sweeper %s failed", function.__name__)
