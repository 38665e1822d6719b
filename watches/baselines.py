"""Which version a page is compared with, and how it is captured."""

from django.db.models import QuerySet

from pageseg.view import View
from repository.capturing.capture_order import job_of
from repository.capturing.controls import Controls
from repository.claims import IS_SENT
from repository.models import Capture, Page, Status, Trust
from repository.versions import in_view
from watches.models import WatchedPage


def sound_captures() -> QuerySet[Capture]:
    """Those that can be compared with. What a person sent may be made up, or be the page as only they see it."""
    ready = Capture.objects.filter(~IS_SENT, status=Status.READY, trust=Trust.LEADING)
    return ready.filter(layout_is_bare=False).exclude(layout="")


def sound_versions(page: Page, view: View) -> QuerySet[Capture]:
    """Oldest first."""
    return sound_captures().filter(in_view(view), page=page).order_by("pk")


def starting_version(chosen: Capture) -> Capture | None:
    """The newest, unless that was captured in another way, which would look like a change."""
    versions = sound_versions(chosen.page, chosen.view)
    newest = versions.last()
    if newest and _asked_for(newest) != _asked_for(chosen):
        return versions.filter(pk=chosen.pk).first() or newest
    return newest


def baseline_of(watched: WatchedPage) -> Capture | None:
    """If its own was deleted, the one kept before. With none, the first, so that no later one hides a change."""
    versions = sound_versions(watched.page, watched.view)
    own = versions.filter(pk=watched.baseline_id).first() if watched.baseline_id else None
    return own or versions.filter(checks__watched=watched).last() or versions.first()


def controls_of(capture: Capture) -> Controls:
    return _asked_for(capture).giving(capture.view, capture.page.collection)


def controls_for(watched: WatchedPage, baseline: Capture | None) -> Controls:
    asked = _asked_for(baseline) if baseline and not watched.controls else Controls.among(watched.controls)
    return asked.giving(watched.view, watched.page.collection)


def _asked_for(capture: Capture) -> Controls:
    if job := job_of(capture):
        return Controls.among(job.arguments)
    return Controls.among(capture.checks.values_list("watched__controls", flat=True).first() or {})
