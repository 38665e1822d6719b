"""`mob template strip --out` on 5,000 and 50,000 small pages: the peak memory of all its processes (Linux).

The arguments name some of `CASES`, `small-sites` by default.
"""

import contextlib
import gzip
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from pyarrow import parquet

from benchmarks.process_tree import family
from benchmarks.reporting import ROOT, report
from benchmarks.template_clustering import report_quality
from tests.support.generated_sites import prose
from tests.support.page_files import response

SIZES = (5_000, 50_000)
MOST_GROWTH = 1.15
# The form of the input, the pages of a site (0 for one site in all), and the output.
CASES = {
    "files": ("files", 100, "rows.parquet"),
    "crawl": ("one WARC file", 0, "rows.jsonl.gz"),
    "small-sites": ("files", 5, "rows.jsonl"),
}


def pages(count: int, pages_a_site: int) -> Iterator[tuple[str, str]]:
    """Addresses and HTML. Menus vary, so that layouts differ, and each page has words that no other has."""
    chance = random.Random(0)
    for number in chance.sample(range(count), count):
        site = "".join(chr(97 + int(digit)) for digit in str(number // (pages_a_site or count)))
        menu = "".join(f"<li><a href=/{n}>{site} section {n}</a>" for n in range(24) if chance.random() < 0.9)
        title, own = prose((number, "title"), 5), " ".join(f"{chance.getrandbits(32):x}" for _ in range(30))
        story = f"<h1>{title}</h1><p>{prose(number)}<p>{own}"
        yield (
            f"http://{site}.test/{number}",
            f"<title>{title} | {site}</title><ul class={site}>{menu}</ul><main>{story}</main><div>About {site}</div>",
        )


def write_input(folder: Path, form: str, count: int, pages_a_site: int) -> None:
    folder.mkdir()
    if form == "files":
        for place, (_, html) in enumerate(pages(count, pages_a_site)):
            (folder / f"{place:06}.html").write_text(html)
    else:
        with (folder / "crawl.warc").open("wb") as file:
            file.writelines(response(url, html.encode()) for url, html in pages(count, pages_a_site))


def peak_of(*arguments: str | Path) -> tuple[float, float]:
    """The greatest sum of the resident memory of its processes in MiB, and their CPU seconds."""
    before, peak = resource.getrusage(resource.RUSAGE_CHILDREN), 0
    with subprocess.Popen([sys.executable, "-m", "mob", *arguments], cwd=ROOT) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(psutil.Process(pid).memory_info().rss for pid in family(process.pid)))
            time.sleep(0.05)
    if process.returncode:
        sys.exit(process.returncode)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return peak / 2**20, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def clusters_in(out: Path) -> list[int]:
    if out.suffix == ".parquet":
        return parquet.read_table(out, columns=["cluster"])["cluster"].to_pylist()
    with (gzip.open if out.suffix == ".gz" else open)(out, "rb") as lines:
        return [json.loads(line)["cluster"] for line in lines]


def measure(form: str, pages_a_site: int, out: str) -> None:
    print(f"{form}, {f'sites of {pages_a_site} pages' if pages_a_site else 'one site'}, to {out}")
    peaks = []
    for count in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            write_input(Path(folder, "pages"), form, count, pages_a_site)
            peak, seconds = peak_of("template", "strip", "-j2", Path(folder, "pages"), "--out", Path(folder, out))
            clusters = clusters_in(Path(folder, out))
        peaks.append(peak)
        report(f"{count:,} pages: peak memory of three processes", peak, "MiB")
        report(f"{count:,} pages: CPU time", seconds, "s")
        report_quality(f"{count:,} pages", [url.split("/")[2] for url, _ in pages(count, pages_a_site)], clusters)
    report("Growth of the peak", peaks[1] / peaks[0], "times", at_most=MOST_GROWTH)


if __name__ == "__main__":
    for case in sys.argv[1:] or ["small-sites"]:
        measure(*CASES[case])
