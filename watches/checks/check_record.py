"""Recording a finding, in one transaction: the version, the line of the log, the news and the next turn."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from jobs.stored_text import storable
from repository.captures import StoredSnapshot, add_capture
from repository.locks import lock_captures
from repository.models import Capture, Origin, Page
from repository.rights import may_add
from watches import limits
from watches.baselines import controls_for
from watches.checks import outages
from watches.checks.finding import Finding
from watches.models import Check, Watch, WatchedPage
from watches.news.notice_write import tell_of_change, tell_of_page, tell_of_watch
from watches.schedule import next_turn
from watches.vocabulary import News, Outcome, State
from watches.watch_lifecycle import halt, locked_watch

_COMPARED = (Outcome.FIRST, Outcome.KEPT, Outcome.MINOR, Outcome.SAME)
_TROUBLES = (Outcome.GONE, Outcome.FORBIDDEN, Outcome.REFUSED, Outcome.INCOMPLETE, Outcome.FAILED)


def own_claim(watched: WatchedPage) -> QuerySet[WatchedPage]:
    """Empty once the watch was paused or ended, or another worker has taken the page over."""
    return WatchedPage.objects.filter(pk=watched.pk, claimed_at=watched.claimed_at)


def release(watched: WatchedPage, **changes: object) -> None:
    own_claim(watched).update(claimed_at=None, attempts=0, **changes)


@transaction.atomic
def stop(watch: Watch, reason: str) -> None:
    if (current := locked_watch(watch)) and halt(current, State.STOPPED, reason):
        tell_of_watch(current, News.STOPPED, reason)


def stop_without_rights(watched: WatchedPage) -> bool:
    """True if its owner may no longer add to the page's collection. The reason names nothing that they may not see."""
    if may_add(watched.watch.owner, watched.page.collection):
        return False
    stop(watched.watch, _("You may no longer add pages to its collection. Ask an admin, then resume the watch."))
    return True


@transaction.atomic
def record(claimed: WatchedPage, finding: Finding) -> None:
    """Records nothing where what the finding rests on has changed meanwhile. The page is then still due."""
    if (watched := _locked(claimed, finding)) is None:
        release(claimed)
        return
    if stop_without_rights(watched):
        return
    now = timezone.now()
    finding = replace(finding, outcome=_outcome(watched, finding, now), reason=storable(finding.reason))
    _tell_of_trouble(watched, finding, now)
    version = _keep(watched, finding)
    _log(watched, finding, version)
    watched.due_at = _next_check(watched, finding.outcome, now)
    watched.is_urgent, watched.claimed_at, watched.attempts = finding.outcome == Outcome.RETRY, None, 0
    watched.checked_at, watched.outcome, watched.digest = now, finding.outcome, finding.digest
    watched.save()
    if finding.outcome == Outcome.UNKEPT:
        stop(watched.watch, finding.reason)


def _locked(claimed: WatchedPage, finding: Finding) -> WatchedPage | None:
    page = Page.objects.select_for_update(no_key=True).filter(pk=claimed.page_id, taken_down=False).first()
    quoted = {each.pk for each in (finding.baseline, finding.version) if isinstance(each, Capture)}
    if page is None or len(lock_captures(Capture.objects.filter(pk__in=quoted))) < len(quoted):
        return None
    watch = locked_watch(claimed.watch)
    if watch is None or (watch.threshold, watch.focus) != (claimed.watch.threshold, claimed.watch.focus):
        return None
    if watched := own_claim(claimed).first():
        watched.page, watched.watch = page, watch
    return watched


def _outcome(watched: WatchedPage, finding: Finding, now: datetime) -> Outcome:
    if finding.outcome == Outcome.DOWN:
        return outages.note_silence(watched, finding, now)
    if finding.has_answered:
        outages.note_answer(watched, now)
    is_confirmed = finding.is_certain or watched.outcome == Outcome.RETRY or watched.trouble == finding.outcome
    return finding.outcome if is_confirmed else Outcome.RETRY


def _tell_of_trouble(watched: WatchedPage, finding: Finding, now: datetime) -> None:
    """Once when it begins and once when it ends, however its kind changes in between."""
    if finding.outcome in _TROUBLES:
        if not watched.trouble:
            watched.trouble_since = now
            tell_of_page(watched, News(finding.outcome.value), finding.reason)
        watched.trouble = finding.outcome
    elif finding.outcome in _COMPARED and watched.trouble:
        watched.trouble, watched.trouble_since = "", None
        tell_of_page(watched, News.RESTORED)


def _keep(watched: WatchedPage, finding: Finding) -> Capture | None:
    if (version := finding.version) is None:
        return None
    if isinstance(version, StoredSnapshot):
        version = add_capture(watched.page, version, Origin.SERVER, watched.watch.owner)
    watched.controls, watched.baseline = controls_for(watched, finding.baseline).to_json(), version
    if finding.baseline and finding.diff and finding.diff.changes:
        tell_of_change(watched, finding.baseline, version, finding.diff, finding.reason)
    return version


def _log(watched: WatchedPage, finding: Finding, version: Capture | None) -> None:
    facts = {"importance": finding.importance, "reason": finding.reason, "baseline": finding.baseline}
    Check.objects.create(watched=watched, outcome=finding.outcome, capture=version, **facts)
    old = watched.checks.filter(capture=None).order_by("-pk").values_list("pk", flat=True)[limits.LOGGED_CHECKS :]
    Check.objects.filter(pk__in=list(old)).delete()


def _next_check(watched: WatchedPage, outcome: Outcome, now: datetime) -> datetime:
    if outcome == Outcome.RETRY:
        return now + limits.SECOND_LOOK_AFTER
    return outages.rest_site(watched, now) if outcome == Outcome.DOWN else next_turn(watched.watch, watched.phase, now)
