"""A query over 100,000 generated pages, through the API of a real server. Times are the server's CPU."""

import tempfile
import time
from statistics import median, quantiles

import requests

from benchmarks.cranfield import judged_queries
from benchmarks.reporting import report
from benchmarks.site import Site

PAGES = 100_000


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
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        site.call("site_contents.pages_to_search", PAGES)
        before = site.cpu_seconds()
        while requests.get(f"{site.url}/api/v1/search?q=flow", timeout=600).json()["pending"]:
            time.sleep(1)
        report(f"Building the index of {PAGES:,} pages from the database", site.cpu_seconds() - before, "CPU s")
        measure_queries(site, f"A query over {PAGES:,} pages", 100)
        measure_queries(site, "The same with feedback", None, feedback="vips")


if __name__ == "__main__":
    main()
