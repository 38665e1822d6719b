"""A site on loopback whose pages are watched. Most tests lay its pages out with no browser."""

import html
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.users import add_user
from jobs.kinds import Queue
from jobs.runner import drain
from jobs.sweep import run_sweepers
from repository.capturing import capture_make
from tests.support.generated_sites import laid_out, prose
from tests.support.site import make_capture, open_collection
from watches.models import Check, Notice, SitePause, WatchedPage
from watches.watch_lifecycle import watch_page

STORY = [prose(number) for number in range(3)]
NEWS = prose("news")


class WatchedSite:
    def __init__(self, site):
        self.site, self.collection, self.owner = site, open_collection("news"), add_user("ana")
        self.owner.email = "ana@example.org"
        self.owner.save()
        self.notes, self.renders, self.meanwhile = (), 0, lambda: None

    def show(self, paragraphs, path="/", **options):
        return self.site.page("".join(f"<p>{html.escape(text)}</p>" for text in paragraphs), path, **options)

    def add(self, path="/", paragraphs=STORY, collection=None):
        """A page with its first version."""
        url = self.show(paragraphs, path)
        return make_capture(collection or self.collection, _snapshot(url, paragraphs), url)

    def watch(self, path="/", **settings):
        return watch_page(self.owner, self.add(path), **settings)[0]

    def capture(self, origin, _options):
        self.renders += 1
        self.meanwhile()
        paragraphs = re.findall("<p>(.*?)</p>", origin.serve(origin.url).body.decode(), re.DOTALL)
        return replace(_snapshot(origin.url, map(html.unescape, paragraphs)), notes=self.notes)


def _snapshot(url, paragraphs):
    snapshot = laid_out("The story", list(paragraphs))
    return replace(snapshot, width=1366, layout=replace(snapshot.layout, url=url, width=1366))


def run_due():
    """Gives the outcomes of the checks."""
    known = list(Check.objects.values_list("pk", flat=True))
    run_sweepers(number=1)
    drain(Queue.CAPTURES)
    return list(Check.objects.exclude(pk__in=known).order_by("pk").values_list("outcome", flat=True))


def run_round():
    """As if each page's time had come."""
    SitePause.objects.all().delete()
    WatchedPage.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))
    return run_due()


def told():
    return list(Notice.objects.order_by("pk").values_list("kind", flat=True))


@pytest.fixture
def web_with_browser(db, site, settings, quick_server_fetcher):
    settings.MOB_ALLOW_PRIVATE_ADDRESSES = True
    yield WatchedSite(site)
    capture_make.browser.close()


@pytest.fixture
def web(web_with_browser, monkeypatch):
    monkeypatch.setattr(capture_make.browser, "capture", web_with_browser.capture)
    return web_with_browser
