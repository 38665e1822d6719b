"""What a crawl needs of the store that lets it resume."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from pageseg.crawler.leads import UNASKED, Lead, State


class Known(NamedTuple):
    state: State
    depth: int


def is_open(known: Known | None, depth: int) -> bool:
    """Whether a way to the address at this depth changes anything."""
    return known is None or known.state in UNASKED or (known.state == State.WAITING and depth < known.depth)


class Frontier(Protocol):
    def first_waiting(self) -> Lead | None:
        """By `rank`, then `tries`, then the order in which the keys were first saved."""

    def known(self, keys: Collection[str]) -> Mapping[str, Known]:
        """Those of the keys that were saved. There may be 50,000."""

    def note(self, name: str) -> str | None:
        """A name has at most 32 characters of ASCII."""

    def counts(self) -> Mapping[State, int]: ...

    def save(self, leads: Sequence[Lead], notes: Mapping[str, str]) -> None:
        """Each takes the place of any with its key or name. No key comes twice."""
