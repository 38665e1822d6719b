"""The time of each browse page, score board and list call, at full size and at a tenth."""

import hashlib
import random
import time
from uuid import UUID

import numpy as np
import requests

from benchmarks.reporting import report
from benchmarks.scale_site import ScaleSite
from tests.support.server import Api

_WARM_UP = 3

# `{word}` is in one page's title, and `{id}` is a page and its capture. Both change with every request.
_CALLS = (
    *("/", "/collections/", "/pages/", "/collections/large/", "/collections/large/?after={id}"),
    *("/collections/large/?category=kind-3", "/collections/large/?q=generated", "/collections/large/?q={word}"),
    *("/pages/?q={word}", "/pages/?q=nowhere", "/collections/large/?work=mine", "/collections/large/?work=none"),
    *("/captures/{id}/", "/people/generated7/", "/leaderboard/", "/leaderboard/?collection=large"),
    *("/collections/large/agreement/", "/collections/large/algorithms/", "/collections/large/templates/"),
    *("/api/v1/collections", "/api/v1/labels", "/api/v1/pages", "/api/v1/pages?collection=large&category=kind-3"),
    *("/api/v1/pages?q={word}", "/api/v1/pages?url=https://site1.example/c4ca4238", "/api/v1/pages/{id}/scores"),
    *("/api/v1/captures/{id}/segmentations", "/api/v1/captures/{id}/best", "/api/v1/leaderboard"),
    "/api/v1/collections/large/disputed",
)


def measure_reads(tenth: ScaleSite, full: ScaleSite, rounds: int) -> None:
    """The two sites take turns, so that whatever else the machine does slows both alike."""
    chance, sessions = random.Random(1), [_logged_in(site) for site in (tenth, full)]
    print(
        f"{'95th percentile in ms':<56} {'tenth':>7} {'full':>7} {'tenth CPU':>10} {'full CPU':>10} {'first CPU':>10}"
    )
    rows = []
    for call in _CALLS:
        times = [
            [_time(site, session, call, chance) for site, session in zip((tenth, full), sessions, strict=True)]
            for _ in range(_WARM_UP + rounds)
        ]
        (wall_tenth, cpu_tenth), (wall, cpu) = np.percentile(times[_WARM_UP:], 95, axis=0) * 1000
        first = times[0][1][1] * 1000
        print(f"{call:<56} {wall_tenth:>7.1f} {wall:>7.1f} {cpu_tenth:>10.1f} {cpu:>10.1f} {first:>10.1f}", flush=True)
        rows.append((wall, wall / wall_tenth, cpu, cpu / cpu_tenth))
    wall, wall_ratio, cpu, cpu_ratio = np.max(rows, axis=0)
    report("Slowest call at the 95th percentile", wall, "ms", at_most=100)
    report("  in CPU time of the web server and PostgreSQL", cpu, "ms", at_most=100)
    report("Greatest growth from a tenth of the size", wall_ratio, "times", at_most=2)
    report("  in CPU time of the web server and PostgreSQL", cpu_ratio, "times", at_most=2)


def _logged_in(site: ScaleSite) -> requests.Session:
    """A contributor, whose reads cost most, because they must be checked against memberships."""
    session = Api(site.web)
    session.cookies["sessionid"] = site.session_key
    return session


def _time(site: ScaleSite, session: requests.Session, call: str, chance: random.Random) -> tuple[float, float]:
    # These numbers are of pages in `large`.
    number = chance.randrange(10, site.captures, 10)
    address = site.web.url + call.format(id=UUID(int=number), word=hashlib.md5(b"%d" % number).hexdigest()[:8])
    cpu, start = site.cpu_by_process("web", "postgres"), time.perf_counter()
    session.get(address, timeout=120, allow_redirects=False).raise_for_status()
    return time.perf_counter() - start, site.cpu_since(cpu, "web", "postgres")
