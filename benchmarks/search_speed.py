"""A query over 100,000 generated pages, through the API of a real server. Times are the server's CPU."""

import random
import secrets
import tempfile
import time
from statistics import median, quantiles

import requests

from benchmarks.cranfield import abstracts, judged_queries
from benchmarks.reporting import report
from benchmarks.site import Site, running_site

PAGES = 100_000
_BATCH = 2_000


def fill_collection() -> None:
    """Runs in the site's shell. Each page has seven of Cranfield's sentences, stored as if its template was removed."""
    from django.db import transaction

    from extraction.search.models import EntriesVersion, SearchEntry
    from pageseg.mining.search.passages import Passage
    from repository.models import Capture, Origin, Page
    from repository.named_collections import get_or_add_collection

    sentences, chance = [each for paper in abstracts() for each in paper.text.split(" . ")], random.Random(0)
    collection = get_or_add_collection("large", public=True)[0]
    for start in range(0, PAGES, _BATCH):
        entries = []
        for number in range(start, start + _BATCH):
            page = Page(collection=collection, key=str(number), url=f"https://example.org/{number}")
            passages = [Passage(text, place, place // 3) for place, text in enumerate(chance.sample(sentences, 7))]
            capture = Capture(page=page, origin=Origin.IMPORT)
            entries.append(
                SearchEntry(key=number, page=page, collection=collection, capture=capture, passages=passages)
            )
        with transaction.atomic():
            Page.objects.bulk_create(entry.page for entry in entries)
            Capture.objects.bulk_create(entry.capture for entry in entries)
            SearchEntry.objects.bulk_create(entries)
    EntriesVersion.objects.create(collection=collection, token=secrets.token_hex(16))


def measure_queries(site: Site, name: str, at_most: float | None, **options: str) -> None:
    session, times = requests.Session(), []
    for query, _ in judged_queries()[::3]:
        before = site.cpu_seconds()
        answer = session.get(f"{site.url}/api/v1/search", params={"q": query, **options}, timeout=60).json()
        times.append((site.cpu_seconds() - before) * 1000)
        assert (len(answer["results"]), answer["pending"]) == (10, False), answer
    report(f"{name}, median", median(times), "ms CPU", at_most=at_most)
    report(f"{name}, 95th percentile", quantiles(times, n=20)[-1], "ms CPU", at_most=at_most)


def main() -> None:
    judged_queries()
    with tempfile.TemporaryDirectory() as folder, running_site(folder) as site:
        fill = "from benchmarks.search_speed import fill_collection; fill_collection()"
        site.mob("manage", "shell", "--no-imports", "--command", fill)
        before = site.cpu_seconds()
        while requests.get(f"{site.url}/api/v1/search?q=flow", timeout=600).json()["pending"]:
            time.sleep(1)
        report(f"Building the index of {PAGES:,} pages from the database", site.cpu_seconds() - before, "CPU s")
        measure_queries(site, f"A query over {PAGES:,} pages", 100)
        measure_queries(site, "The same with feedback", None, feedback="vips")


if __name__ == "__main__":
    main()
