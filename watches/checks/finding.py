"""What a look at a page found, before anything is recorded."""

from dataclasses import dataclass

from pageseg.uses.diff import Diff
from repository.captures import StoredSnapshot
from repository.models import Capture
from watches.vocabulary import Outcome


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    reason: str = ""
    has_answered: bool = True
    """The site showed that it is up."""
    is_certain: bool = True
    """Otherwise it counts only if a second look, a little later, finds something wrong too."""
    baseline: Capture | None = None
    importance: float | None = None
    diff: Diff | None = None
    version: StoredSnapshot | Capture | None = None
    """To keep. A capture is one that somebody else has made of the same change."""
    digest: str = ""
