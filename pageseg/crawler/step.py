"""What one step of a crawl brought."""

from dataclasses import dataclass, field

from pageseg.crawler.leads import Lead
from pageseg.fetch.request import Fetched
from pageseg.snapshot import Snapshot


@dataclass
class Step:
    lead: Lead
    """With what became of it."""
    answers: list[Fetched] = field(default_factory=list)
    """What an archive keeps: any redirects, and then the page or file."""
    page: Fetched | None = None
    """Set where a page was taken."""
    address: str = ""
    """The page's, normalised and with no session id."""
    snapshot: Snapshot | None = None
    """The page's, where pages are rendered."""
    found: list[Lead] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Pause:
    """Nothing was asked, and nothing is to be saved. Come back in `seconds`."""

    seconds: float
    url: str
