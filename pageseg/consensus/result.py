"""What every consensus method gives."""

from dataclasses import dataclass
from typing import Any

from pageseg.geometry import Block


@dataclass(frozen=True, slots=True)
class VotedBlock:
    block: Block
    geometric_score: int
    """How many contributors drew it."""
    semantic_score: int
    """How many of them gave it its label."""

    def to_json(self) -> dict[str, Any]:
        return {
            **self.block.to_json(),
            "geometric_score": self.geometric_score,
            "semantic_score": self.semantic_score,
        }
