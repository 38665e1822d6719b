"""How much a person may watch, and how much of it is remembered."""

from datetime import timedelta

SHORTEST_INTERVAL_MINUTES, LONGEST_INTERVAL_MINUTES = 5, 366 * 24 * 60
MOST_WATCHED_PAGES = 20_000
"""Of one person, in all their watches."""
LOGGED_CHECKS = 50
"""Of one page in one watch, besides those that kept a version."""
NOTICES_LAST = timedelta(days=90)

SECOND_LOOK_AFTER = timedelta(minutes=1)
SHORTEST_OUTAGE_PAUSE, LONGEST_OUTAGE_PAUSE = timedelta(minutes=5), timedelta(hours=1)
"""Between the tries at a site that is down."""

QUOTED_CHANGES, QUOTED_CHARACTERS = 10, 1000
"""Of a notice, and of each block in it."""
MAIL_GATHERS_FOR, COLLECTION_MAIL_GATHERS_FOR = timedelta(minutes=1), timedelta(hours=1)
BETWEEN_MAILS = timedelta(minutes=10)
"""To one person."""
NOTICES_IN_MAIL, NOTICES_IN_FEED = 20, 100
