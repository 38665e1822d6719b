"""What one person's crawls may cost the site."""

from datetime import timedelta

from accounts.models import User
from accounts.permissions import Action, may

USUAL_PAGES = 100
MOST_STARTS = 100
MOST_DEPTH = 100
MOST_RUNNING = 3
MOST_LEADS = 200_000
"""The addresses that one crawl may meet, with those that it skips."""
KEPT_FOR = timedelta(days=30)
"""After a crawl's end. Its pages stay."""


def most_pages(user: User) -> int:
    return 10_000 if may(user, Action.CAPTURE_IN_BULK) else 1_000
