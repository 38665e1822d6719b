"""When a host may be asked again."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

from pageseg.fetch.request import Fetched

BUSY_STATUSES = (429, 503)
FIRST_BACK_OFF = 1.0
LONGEST_BACK_OFF = 300.0
_LONGEST_RETRY_AFTER = 86_400.0
_RECOVERY = 0.8


class Pace:
    """A busy answer doubles the pause between requests, and each other answer takes a fifth off again."""

    def __init__(self) -> None:
        self._last = self._not_before = -float("inf")
        self._back_off = 0.0

    def wait(self, delay: float) -> float:
        """The seconds still to wait, if requests are to be `delay` apart."""
        return max(0.0, max(self._last + max(delay, self._back_off), self._not_before) - time.monotonic())

    def note(self, answer: Fetched | None) -> None:
        """Call when a request has ended, with its answer if it had one."""
        self._last = time.monotonic()
        if answer and answer.status in BUSY_STATUSES:
            self._back_off = min(max(FIRST_BACK_OFF, 2 * self._back_off), LONGEST_BACK_OFF)
            self._not_before = self._last + min(_retry_after(answer), _LONGEST_RETRY_AFTER)
        elif answer:
            self._back_off = self._back_off * _RECOVERY if self._back_off > FIRST_BACK_OFF / 100 else 0


def _retry_after(answer: Fetched) -> float:
    """The header has seconds, or a date by the server's own clock."""
    asked = answer.headers.get("retry-after", "").strip()
    if asked.replace(".", "", 1).isdecimal():
        return float(asked)
    with suppress(ValueError, OverflowError):
        sent = answer.headers.get("date")
        now = parsedate_to_datetime(sent).timestamp() if sent else time.time()
        return parsedate_to_datetime(asked).timestamp() - now
    return 0
