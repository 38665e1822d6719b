"""What can be asked of search. The page, the API and the command share it."""

from dataclasses import dataclass

DEEPEST_RESULT = 1_000


@dataclass(frozen=True)
class Question:
    query: str
    collection: str = ""
    """A slug or a name."""
    label: str = ""
    feedback: str | None = None
    """The unit of feedback: page, dom or vips."""
    offset: int = 0
    limit: int = 10
