"""What the benchmarks put into a site before they measure it. `Site.call` runs each function beside the server."""

import json
import random
import secrets
import time

from django.db import transaction

from accounts.models import User
from accounts.users import add_user
from benchmarks.cranfield import abstracts
from benchmarks.many_block_pages import HEIGHT, SHAPES, WIDTH, layout_under
from benchmarks.site import PAGE_SIZE, generated_blocks
from campaigns import campaign_lifecycle, enrolment, membership
from campaigns.models import Campaign, Lane, Outcome, Stage, Task, Turn
from extraction.search.models import EntriesVersion, SearchEntry
from jobs.models import Job
from jobs.runner import run_job
from pageseg.mining.search.passages import Passage
from pageseg.snapshot import Snapshot
from repository.captures import StoredSnapshot, add_capture, store_snapshot
from repository.files import store
from repository.models import Capture, Collection, Origin, Page
from repository.named_collections import get_or_add_collection
from repository.pages import get_or_add_page
from segmentations.models import Segmentation

_BLOCKS = [block.to_json() for block in generated_blocks(random.Random(1))]


@transaction.atomic
def pages_to_back_up(count: int) -> None:
    """Five people on each page. Random bytes stand for a screenshot, which is as hard to compress."""
    chance = random.Random(1)
    ballots = [[block.to_json() for block in generated_blocks(chance)] for _ in range(50)]
    people = User.objects.bulk_create(User(username=f"generated{n}") for n in range(5))
    captures = _bare_captures(Collection.objects.get(slug="default"), count, Origin.IMPORT, **PAGE_SIZE)
    for capture in captures:
        capture.screenshot = store(chance.randbytes(50_000), ".png")
        capture.layout = store(json.dumps([capture.page.url, ballots[:8]]).encode(), ".json")
    _save(captures)
    work = (
        Segmentation(capture=capture, author=person, granularity=5, blocks=chance.choice(ballots))
        for capture in captures
        for person in people
    )
    Segmentation.objects.bulk_create(work, batch_size=500)


def pages_to_delete(count: int) -> None:
    collection, people = get_or_add_collection("large")[0], [add_user(name) for name in "abc"]
    for number in range(count):
        with transaction.atomic():
            parts = {"screenshot": store(b"%d" % number, ".png"), "warc": store(b"%d" % number, ".warc.gz")}
            capture = _add_agreed_page(collection, number, Origin.IMPORT, parts, contributors=3)
            for person in people:
                capture.segmentations.create(author=person, granularity=5, blocks=_BLOCKS, score=20, support=20)


@transaction.atomic
def pages_to_list(count: int) -> None:
    collection, author = get_or_add_collection("large", public=True)[0], add_user("generated")
    for number in range(count):
        capture = _add_agreed_page(collection, number, Origin.SIZE, {}, contributors=1)
        capture.segmentations.create(author=author, granularity=5, blocks=_BLOCKS)


def pages_of_many_blocks(wanted: list[tuple[str, bool, int, bool]]) -> list[str]:
    captures = []
    for number, (shape, has_layout, count, in_campaign) in enumerate(wanted):
        collection = get_or_add_collection(f"pages-{number}", public=True)[0]
        collection.members.set(User.objects.all())
        layout = layout_under(SHAPES[shape], count) if has_layout else None
        page = get_or_add_page(collection, url=f"https://example.org/{number}", title=shape)
        capture = add_capture(page, store_snapshot(Snapshot(WIDTH, HEIGHT, layout=layout)), Origin.IMPORT, None)
        if in_campaign:
            campaign = Campaign.objects.create(collection=collection, name=shape, granularity=0)
            Task.objects.create(campaign=campaign, page=page, capture=capture, vacancies=2)
        captures.append(str(capture.pk))
    return captures


def half_done_campaign(count: int) -> tuple[str, float]:
    """Gives its id, and the CPU seconds of adding its pages.

    The first half is closed. `veteran` has done the next fifth alone, so they all wait for somebody else.
    """
    collection = get_or_add_collection("large", public=True)[0]
    captures = _bare_captures(collection, count, Origin.SIZE, **PAGE_SIZE)
    for capture in captures:
        capture.page.cover_id = capture.pk
    _save(captures)
    veteran, newcomer = User.objects.order_by("pk").filter(username__startswith="person")
    start, campaign = time.process_time(), Campaign(name="Large", collection=collection)
    campaign_lifecycle.start_campaign(veteran, campaign, weighted_truth=True)
    run_job(Job.objects.get(kind=enrolment.ENROL))
    seconds = time.process_time() - start
    for person in (veteran, newcomer):
        membership.join(person, campaign)
    ids = list(campaign.tasks.order_by("pk").values_list("pk", flat=True))
    closed, ahead = ids[count // 2], ids[count * 7 // 10]
    campaign.tasks.filter(pk__lt=closed).update(stage=Stage.AGREED, lane=Lane.NONE, vacancies=0, done=2)
    campaign.tasks.filter(pk__gte=closed, pk__lt=ahead).update(vacancies=1, done=1)
    done = (Turn(campaign=campaign, task_id=pk, user=veteran, outcome=Outcome.SENT) for pk in ids if pk < ahead)
    Turn.objects.bulk_create(done, batch_size=2000)
    campaign.members.filter(user=veteran).update(place=ahead - 1)
    return str(campaign.pk), seconds


def pages_to_search(count: int) -> None:
    """Each page has seven of Cranfield's sentences, stored as if its template was removed."""
    sentences, chance = [each for paper in abstracts() for each in paper.text.split(" . ")], random.Random(0)
    collection = get_or_add_collection("large", public=True)[0]
    _save(captures := _bare_captures(collection, count, Origin.IMPORT))
    entries = []
    for key, capture in enumerate(captures):
        text = [Passage(each, place, place // 3) for place, each in enumerate(chance.sample(sentences, 7))]
        entries.append(SearchEntry(key=key, page=capture.page, collection=collection, capture=capture, passages=text))
    SearchEntry.objects.bulk_create(entries, batch_size=2000)
    EntriesVersion.objects.create(collection=collection, token=secrets.token_hex(16))


def _add_agreed_page(
    collection: Collection, number: int, origin: Origin, parts: dict[str, str], contributors: int
) -> Capture:
    page = get_or_add_page(collection, url=f"https://example.org/{number}", title=f"Generated page {number}")
    stored = StoredSnapshot(PAGE_SIZE["width"], PAGE_SIZE["height"], "", parts, layout_is_bare=False, notes=[])
    capture = add_capture(page, stored, origin, None)
    capture.bests.create(granularity=5, method="majority", blocks=_BLOCKS, contributors=contributors, computed=1)
    return capture


def _bare_captures(collection: Collection, count: int, origin: Origin, **size: int) -> list[Capture]:
    """Each with a page of its own, for `_save`."""
    pages = (Page(collection=collection, url=f"https://example.org/{n}", key=str(n)) for n in range(count))
    return [Capture(page=page, origin=origin, **size) for page in pages]


@transaction.atomic
def _save(captures: list[Capture]) -> None:
    Page.objects.bulk_create((capture.page for capture in captures), batch_size=2000)
    Capture.objects.bulk_create(captures, batch_size=2000)
