"""Start, uploads and lists of the embedded server. Times are the server process's CPU, background work included."""

import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import requests

from benchmarks.reporting import report
from benchmarks.site import Site, generated_blocks, upload


def measure_start(site: Site, which: str) -> None:
    requests.get(site.url, timeout=60).raise_for_status()
    report(f"{which}, to the first page served", site.cpu_seconds(), "CPU s", at_most=3)


def measure_idle(site: Site) -> None:
    time.sleep(5)
    before = site.cpu_seconds()
    time.sleep(10)
    report("Idle memory", site.mebibytes(), "MiB", at_most=150)
    report("Idle CPU", (site.cpu_seconds() - before) * 10, "%")


def measure_crowd(site: Site, tokens: list[str]) -> None:
    chance, session, before = random.Random(1), requests.Session(), site.cpu_seconds()
    answers = [upload(session, site, token, "https://crowd.example/", generated_blocks(chance)) for token in tokens]
    best = site.settled_best(answers[-1].json()["capture"])
    assert (best["contributors"], len(best["blocks"])) == (len(tokens), 20), best
    seconds = site.cpu_seconds() - before
    report("200 people upload 20 blocks to one page, recomputation included", seconds, "CPU s", at_most=5)


def measure_one_upload(site: Site, tokens: list[str]) -> None:
    """Revisions on one small page, whose recomputations coalesce, so nearly all the time is the uploads'."""
    chance, session, before = random.Random(2), requests.Session(), site.cpu_seconds()
    for number in range(200):
        upload(session, site, tokens[number % 10], "https://one.example/", generated_blocks(chance)).raise_for_status()
    report("One upload of 20 blocks", (site.cpu_seconds() - before) / 200 * 1000, "ms CPU", at_most=15)


def measure_at_once(site: Site, tokens: list[str]) -> None:
    def client(number: int) -> int:
        chance, session, whole = random.Random(number), requests.Session(), 0
        for token in tokens[number::8]:
            blocks = generated_blocks(chance)
            answer = upload(session, site, token, "https://at-once.example/", blocks)
            if answer.status_code == 201:
                stored = session.get(f"{site.url}/api/v1/segmentations/{answer.json()['id']}").json()
                whole += stored["blocks"] == [block.to_json() for block in blocks]
        return whole

    with ThreadPoolExecutor(8) as pool:
        report("8 clients send 25 uploads each at once: stored whole", sum(pool.map(client, range(8))), at_least=200)


def measure_lists(site: Site) -> None:
    session = requests.Session()
    for path in ("/collections/large/", "/collections/large/?q=page+77", "/api/v1/pages?collection=large"):
        report(f"{path}, of 10,000 pages", site.visit_milliseconds(path, 50, session.get), "ms CPU", at_most=30)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Site(folder) as site:
            measure_start(site, "The very first start, which makes the database")
        with Site(folder) as site:
            measure_start(site, "A later start")
            measure_idle(site)
            tokens = site.tokens("person", 200)
            measure_crowd(site, tokens)
            measure_one_upload(site, tokens)
            measure_at_once(site, tokens)
        site.call("site_contents.pages_to_list", 10_000)
        with Site(folder) as site:
            measure_lists(site)


if __name__ == "__main__":
    main()
