"""“Next page” in a campaign of 100,000 pages, on the embedded server, half way through its work."""

import statistics
import tempfile
import time

import requests

from benchmarks.reporting import report
from benchmarks.site import Site

PAGES = 100_000
CALLS = 100
# The server is still loading its worker and its views during the first calls.
WARM_UP_CALLS = 30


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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Site(folder) as site:
            veteran, newcomer = site.tokens("person", 2)
        campaign, seconds = site.call("site_contents.half_done_campaign", PAGES)
        report(f"Adding {PAGES:,} pages to a campaign", seconds, "CPU s")
        with Site(folder) as site:
            measure_next(site, campaign, newcomer, "a newcomer")
            measure_next(site, campaign, veteran, "somebody who has done 70,000")
            for path in ("/collections/large/", "/campaigns/"):
                report(f"{path} for a visitor", site.visit_milliseconds(path, 10, requests.get), "ms CPU")


if __name__ == "__main__":
    main()
