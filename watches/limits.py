"""How much a person may watch, and how much of it is remembered."""

from datetime import timedelta

SHORTEST_INTERVAL_MINUTES, LONGEST_INTERVAL_MINUTES = 5, 366 * 24 * 60
MOST_WATCHED_PAGES = 20_000
"""Of one person, in all their watches."""
LOGGED_CHECKS = 50
"""Of one page in one watch, besides those that kept a version."""
NOTICES_LAST = timedelta(days=90)
