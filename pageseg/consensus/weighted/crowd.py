"""What is known of the people. The defaults describe a stranger, and are what learning starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Person:
    recall: float = 0.75
    """The share of the true blocks that they draw."""
    strays: float = 0.25
    """The false blocks that they draw for each true block of a page."""
    label_accuracy: float = 0.75
    confusions: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By true label, how often they gave each label."""
    pages: int = 0
    """Those on which they could be compared with somebody else, or with a reference."""

    @property
    def reliability(self) -> float:
        """The block F1 to expect of them."""
        return 2 * self.recall / (1 + self.recall + self.strays)


@dataclass(frozen=True, slots=True)
class Crowd:
    people: Mapping[str, Person] = field(default_factory=dict)
    coincidence: float = 0.3
    """How readily two people make the same false block: 1 where each true block has one way to be misdrawn."""
    label_count: int = 2
    recall: float = Person().recall
    """The mean over all their work, which is what to expect of whoever comes next."""

    def person(self, name: str) -> Person:
        return self.people.get(name) or Person()
