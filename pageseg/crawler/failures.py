"""What a failed request means for its lead: to be skipped, or tried again."""

import time
from dataclasses import replace

from pageseg.crawler.leads import Kind, Lead, State
from pageseg.errors import InputError
from pageseg.fetch.guard import FetchError, RefusedAddress
from pageseg.fetch.polite import BadStatus, OffLimitsError, SiteBusy, TooLarge
from pageseg.fetch.redirects import BadRedirect

TRIES, BUSY_TRIES = 3, 6
FIRST_RETRY_SECONDS = 2.0
_LONGEST_DETAIL = 500


def may_pass(error: InputError) -> bool:
    """Whether the same request may succeed later."""
    if isinstance(error, BadStatus):
        return error.status >= 500 or error.status in (408, 429)
    return isinstance(error, FetchError) and not isinstance(
        error, OffLimitsError | RefusedAddress | TooLarge | BadRedirect
    )


def is_outage(error: InputError) -> bool:
    """Status 500 is one page's fault as often as the site's."""
    return may_pass(error) and not (isinstance(error, BadStatus) and error.status == 500)


def after_failure(lead: Lead, error: InputError, *, may_retry: bool) -> Lead:
    tries, is_busy = lead.tries + 1, isinstance(error, SiteBusy)
    if may_retry and may_pass(error) and tries < (BUSY_TRIES if is_busy else TRIES):
        # The fetcher waits for a busy site too, but one that is started anew knows nothing of it.
        seconds = error.seconds if isinstance(error, SiteBusy) else FIRST_RETRY_SECONDS * 2**lead.tries
        return replace(lead, tries=tries, not_before=time.time() + seconds)
    return skipped(lead, _state_for(error), str(error))


def skipped(lead: Lead, state: State, detail: str = "") -> Lead:
    if lead.kind == Kind.FILE:
        state = State.LOST_FILE
    elif lead.kind == Kind.LISTING and state != State.REPEATED:
        state = State.BAD_LISTING
    return replace(lead, state=state, detail=detail[:_LONGEST_DETAIL].replace("\0", ""))


def _state_for(error: InputError) -> State:
    if isinstance(error, BadStatus) and not may_pass(error):
        return State.MISSING
    states = {OffLimitsError: State.FORBIDDEN, RefusedAddress: State.REFUSED, TooLarge: State.TOO_LARGE}
    return next((state for kind, state in states.items() if isinstance(error, kind)), State.FAILED)
