"""Fetching a watched page, and naming what keeps it from being compared."""

import hashlib
import json
import re
from dataclasses import replace

from django.utils.translation import gettext as _

from pageseg.errors import InputError
from pageseg.fetch.guard import FetchError, RefusedAddress
from pageseg.fetch.polite import BadStatus, OffLimitsError, SiteBusy, TooLarge, TooSoon
from pageseg.fetch.redirects import BadRedirect
from pageseg.fetch.request import Fetched
from pageseg.rules import Refusal
from repository.capturing.guard import server_guard
from repository.capturing.server_visit import DELAY, render_answer, server_fetcher
from repository.models import Capture
from watches import limits
from watches.baselines import baseline_of, controls_for
from watches.checks.finding import Finding
from watches.checks.verdict import judge
from watches.models import WatchedPage
from watches.schedule import pause_site
from watches.vocabulary import Outcome

_TROUBLE_OF_STATUS = {
    **dict.fromkeys((404, 410), Outcome.GONE),
    **dict.fromkeys((401, 403, 451), Outcome.FORBIDDEN),
}
# With a longer one, robots.txt would be due to be read again before the page's turn came.
_LONGEST_CRAWL_DELAY = 1800
# Whatever lets a page differ though its HTML does not. A NUL is of an encoding that this cannot read.
_MAY_ACT = re.compile(
    rb"<(?:script|i?frame|object|embed)|stylesheet|@import|http-equiv\W+refresh|[\s\"'/]on\w+\s*=|\0", re.IGNORECASE
)


def look_at(watched: WatchedPage) -> Finding | None:
    """None if the site may not be asked yet. It stores the files of a version that is worth keeping, and no row."""
    try:
        answer = _fetch(watched.page.url)
    except TooSoon as error:
        pause_site(watched.site, error.seconds)
        return None
    except InputError as error:
        if isinstance(error, SiteBusy):
            pause_site(watched.site, error.seconds)
        elif isinstance(error, BadStatus | BadRedirect | TooLarge):
            _share_pace(watched)
        return _unanswered(error)
    _share_pace(watched)
    try:
        return _compared(watched, answer)
    except InputError as error:
        return unkept(error) or Finding(Outcome.FAILED, str(error), is_certain=False)


def unkept(error: InputError) -> Finding | None:
    """If the error is that of a full quota."""
    is_full = isinstance(error, Refusal) and error.problems[0].code == "quota_exceeded"
    return Finding(Outcome.UNKEPT, str(error)) if is_full else None


def _fetch(url: str) -> Fetched:
    fetcher, guard = server_fetcher(), server_guard()
    if (delay := fetcher.robots(url, guard).delay) > _LONGEST_CRAWL_DELAY:
        message = _("The site's robots.txt asks for %(seconds)g s between pages. Save the pages as files.")
        raise OffLimitsError(message % {"seconds": delay})
    return fetcher.fetch(url, guard)


def _share_pace(watched: WatchedPage) -> None:
    """The next check may run on another worker, or after a restart, and its fetcher knows nothing of this one's."""
    if (seconds := server_fetcher().wait_for(watched.page.url)) > DELAY:
        pause_site(watched.site, seconds)


def _unanswered(error: InputError) -> Finding:
    reason = str(error)
    if isinstance(error, RefusedAddress):
        return Finding(Outcome.REFUSED, reason, has_answered=False)
    if isinstance(error, OffLimitsError):
        # The rules may be remembered from before the site went down.
        return Finding(Outcome.FORBIDDEN, reason, has_answered=False)
    if isinstance(error, SiteBusy):
        is_long = error.seconds > limits.SHORTEST_OUTAGE_PAUSE.total_seconds()
        return Finding(Outcome.DOWN, reason, has_answered=False, is_certain=is_long)
    if isinstance(error, BadStatus) and error.status < 500:
        return Finding(_TROUBLE_OF_STATUS.get(error.status, Outcome.FAILED), reason, is_certain=False)
    if isinstance(error, BadRedirect | TooLarge):
        return Finding(Outcome.FAILED, reason, is_certain=False)
    outcome = Outcome.DOWN if isinstance(error, FetchError) else Outcome.FAILED
    return Finding(outcome, reason, has_answered=False, is_certain=False)


def _compared(watched: WatchedPage, answer: Fetched) -> Finding:
    baseline = baseline_of(watched)
    digest = _digest(watched, baseline, answer)
    if digest and digest == watched.digest and (last := watched.checks.exclude(importance=None).order_by("pk").last()):
        return Finding(Outcome(last.outcome), last.reason, baseline=baseline, importance=last.importance, digest=digest)
    snapshot = render_answer(answer, controls_for(watched, baseline).options(watched.page.collection))
    finding = judge(watched, baseline, snapshot)
    is_repeatable = finding.outcome in (Outcome.SAME, Outcome.MINOR) and not snapshot.notes
    return replace(finding, digest=digest) if is_repeatable else finding


def _digest(watched: WatchedPage, baseline: Capture | None, answer: Fetched) -> str:
    """Empty where the browser must look. A phone or a tablet may be sent other HTML than this."""
    if baseline is None or watched.view.has_touch or _MAY_ACT.search(answer.body):
        return ""
    terms = [str(baseline.pk), answer.url, answer.content_type, watched.watch.threshold, watched.watch.focus]
    return hashlib.sha256(json.dumps(terms).encode() + answer.body).hexdigest()
