"""People, collections and captures for tests that use the database in this process.

No worker runs here: `settle()` does what the workers would.
"""

import io
import itertools
from datetime import timedelta
from functools import lru_cache

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from PIL import Image
from rest_framework.test import APIClient

from accounts.tokens import issue_token
from accounts.users import add_user
from jobs.models import Job, State
from jobs.runner import drain
from jobs.sweep import run_sweepers
from pageseg.geometry import Block
from pageseg.snapshot import Snapshot
from repository.captures import add_capture, store_snapshot
from repository.models import Audience, Collection, Origin
from repository.named_collections import get_or_add_collection
from repository.pages import get_or_add_page
from segmentations.best.best_compute import recompute_now
from segmentations.models import Best
from segmentations.segmentation_store import Draft, store_segmentation
from tests.support.files import collect_all_files

HEADER = Block(0, 0, 1000, 200, "header")
ARTICLE = Block(0, 200, 700, 1600, "article")
ASIDE = Block(700, 200, 300, 1600, "aside")
FOOTER = Block(0, 1800, 1000, 200, "footer")
BLOCKS = (HEADER, ARTICLE, ASIDE, FOOTER)

_numbers = itertools.count(1)


@lru_cache(maxsize=64)
def png(width, height, colour="white"):
    output = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(output, "PNG")
    return output.getvalue()


def open_collection(name):
    """A public one in which anybody who is logged in may add pages and segment."""
    made = get_or_add_collection(name, public=True)[0]
    made.who_may_add = made.who_may_segment = Audience.ANYBODY
    made.save()
    return made


def make_capture(collection=None, snapshot=None, url=None, **parts):
    """1000 × 2000 px with no parts, unless a snapshot or some of its fields are given."""
    snapshot = snapshot or Snapshot(**{"width": 1000, "height": 2000, **parts})
    collection = collection or Collection.objects.get(slug="default")
    url = url or snapshot.url or f"https://example.org/{next(_numbers)}"
    page = get_or_add_page(collection, url=url, title=snapshot.title)
    return add_capture(page, store_snapshot(snapshot), Origin.IMPORT, None)


def supplied_capture(supplier, collection, url=None, origin=Origin.FILE, **parts):
    """As `make_capture`, for one that a person brought."""
    snapshot = Snapshot(**{"width": 1000, "height": 2000, **parts})
    page = get_or_add_page(collection, url=url or f"https://example.org/{next(_numbers)}", title=snapshot.title)
    return add_capture(page, store_snapshot(snapshot), origin, supplier)


def segment(capture, author, blocks=BLOCKS, granularity=0, **details):
    return store_segmentation(capture, Draft(blocks=blocks, granularity=granularity, author=author, **details))


def settle():
    """Sweeps, and runs every stale best segmentation and queued job, until nothing is left. Unnamed files go."""
    for _ in range(20):
        recompute_now(Best.objects.all())
        run_sweepers()
        queued = Job.objects.filter(state=State.QUEUED)
        queues = set(queued.values_list("queue", flat=True))
        if not queues and not Best.objects.filter(due_at__isnull=False).exists():
            collect_all_files()
            return
        queued.update(not_before=timezone.now() - timedelta(seconds=1))
        for queue in queues:
            drain(queue)
    raise AssertionError("background work keeps making more work")


def api_as(user=None):
    client = APIClient()
    if user:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user, 'test')[1]}")
    return client


def pages_as(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture
def owner(db):
    return add_user("owner")


@pytest.fixture
def teammate(db):
    return add_user("teammate")


@pytest.fixture
def outsider(db):
    return add_user("outsider")


@pytest.fixture
def evaluator(db):
    return add_user("evaluator", "evaluator")


@pytest.fixture
def admin(db):
    return add_user("admin", "admin")


@pytest.fixture
def collection(db):
    return open_collection("News")


@pytest.fixture
def private_collection(owner, teammate):
    """For members only: the owner and the teammate."""
    made = get_or_add_collection("Secret", public=False)[0]
    made.members.add(owner, teammate)
    return made


@pytest.fixture
def capture(collection):
    return make_capture(collection, title="A page")
