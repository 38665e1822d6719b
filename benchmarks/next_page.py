"""“Next page” in a campaign of 100,000 pages, on the embedded server, half way through its work."""

import statistics
import tempfile
import time

import requests

from benchmarks.reporting import report
from benchmarks.site import Site, running_site

PAGES = 100_000
CALLS = 100
# The server is still loading its worker and its views during the first calls.
WARM_UP_CALLS = 30

# The first half is closed. `veteran` has done the next 20,000 alone, so they all wait for somebody else.
_FILL = f"""
import time
from django.db import transaction
from accounts.models import User
from campaigns import campaign_lifecycle, enrolment, membership
from campaigns.models import Campaign, Lane, Outcome, Stage, Turn
from repository.named_collections import get_or_add_collection
from jobs.models import Job
from jobs.runner import run_job
from repository.models import Capture, Page
collection = get_or_add_collection("large", public=True)[0]
with transaction.atomic():
    pages = [Page(collection=collection, url=f"https://example.org/{{n}}", key=str(n)) for n in range({PAGES})]
    captures = [Capture(page=page, width=1366, height=4000, origin="size") for page in pages]
    for page, capture in zip(pages, captures):
        page.cover_id = capture.pk
    Page.objects.bulk_create(pages, batch_size=2000)
    Capture.objects.bulk_create(captures, batch_size=2000)
veteran, newcomer = User.objects.order_by("pk").filter(username__startswith="person")
start, campaign = time.process_time(), Campaign(name="Large", collection=collection)
campaign_lifecycle.start_campaign(veteran, campaign, weighted_truth=True)
run_job(Job.objects.get(kind=enrolment.ENROL))
print(campaign.pk, time.process_time() - start)
for person in (veteran, newcomer):
    membership.join(person, campaign)
ids = list(campaign.tasks.order_by("pk").values_list("pk", flat=True))
closed, ahead = ids[{PAGES // 2}], ids[{PAGES * 7 // 10}]
campaign.tasks.filter(pk__lt=closed).update(stage=Stage.AGREED, lane=Lane.NONE, vacancies=0, done=2)
campaign.tasks.filter(pk__gte=closed, pk__lt=ahead).update(vacancies=1, done=1)
done = (Turn(campaign=campaign, task_id=pk, user=veteran, outcome=Outcome.SENT) for pk in ids if pk < ahead)
Turn.objects.bulk_create(done, batch_size=2000)
campaign.members.filter(user=veteran).update(place=ahead - 1)
"""


def measure_next(site: Site, campaign: str, token: str, who: str) -> None:
    """Each call leases a new page, because the one before is skipped."""
    session, address = requests.Session(), f"{site.url}/api/v1/campaigns/{campaign}"
    session.headers["Authorization"] = f"Bearer {token}"
    cpu, waits = [], []
    for _ in range(WARM_UP_CALLS + CALLS):
        before, start = site.cpu_seconds(), time.perf_counter()
        capture = session.post(f"{address}/next").json()["capture"]
        waits.append(time.perf_counter() - start)
        cpu.append(site.cpu_seconds() - before)
        session.post(f"{address}/pages/{capture}/skip").raise_for_status()
    report(f"Next page for {who}", statistics.mean(cpu[-CALLS:]) * 1000, "ms CPU", at_most=50)
    report(f"Next page for {who}, the median wait", statistics.median(waits[-CALLS:]) * 1000, "ms", at_most=50)


def measure_page(site: Site, path: str) -> None:
    requests.get(site.url + path, timeout=60).raise_for_status()
    before = site.cpu_seconds()
    for _ in range(10):
        requests.get(site.url + path, timeout=60).raise_for_status()
    report(f"{path} for a visitor", (site.cpu_seconds() - before) * 100, "ms CPU")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with running_site(folder) as site:
            veteran, newcomer = site.tokens("person", 2)
        campaign, seconds = site.mob("manage", "shell", "--no-imports", "--command", _FILL).split()
        report(f"Adding {PAGES:,} pages to a campaign", float(seconds), "CPU s")
        with running_site(folder) as site:
            measure_next(site, campaign, newcomer, "a newcomer")
            measure_next(site, campaign, veteran, "somebody who has done 70,000")
            for path in ("/collections/large/", "/campaigns/"):
                measure_page(site, path)


if __name__ == "__main__":
    main()
