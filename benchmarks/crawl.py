"""`mob crawl` beside wget, on a generated site that another process serves on loopback.

python -m benchmarks.crawl [--pages 10000] [--rounds 3] [--no-wget]
"""

import argparse
import multiprocessing
import random
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import ascii_lowercase

from warcio.archiveiterator import ArchiveIterator

from benchmarks.process_tree import measure_command, measure_mob
from benchmarks.reporting import report

_SECTIONS, _PICTURES, _CHILDREN, _RELATED = 12, 100, 5, 15
_LETTERS = random.Random(0)
_WORDS = ["".join(_LETTERS.choices(ascii_lowercase, k=_LETTERS.randint(2, 10))) for _ in range(5_000)]


def path_of(number: int) -> str:
    slug = "-".join(_WORDS[number * prime % len(_WORDS)] for prime in (7, 13, 31))
    return f"/{_WORDS[number % _SECTIONS]}/{slug}-{number}.html" if number else "/"


def page(number: int, pages: int) -> bytes:
    """About 8 KB: a menu, six paragraphs, a picture and 33 links, of which 15 lead anywhere in the site."""
    chance = random.Random(number)

    def words(count: int) -> str:
        return " ".join(chance.choices(_WORDS, k=count))

    def links(numbers: list[int] | range) -> str:
        return "".join(f'<li><a href="{path_of(each)}">{words(3)}</a></li>' for each in numbers if each < pages)

    children = range(number * _CHILDREN + 1, (number + 1) * _CHILDREN + 1)
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{words(5)}</title>'
        '<link rel="stylesheet" href="/static/site.css"><script src="/static/site.js"></script></head><body>'
        f"<header><nav><ul>{links(range(_SECTIONS))}</ul></nav></header><main><h1>{words(6)}</h1>"
        f'<img src="/static/{number % _PICTURES}.png" alt="">{"".join(f"<p>{words(120)}</p>" for _ in range(6))}'
        f"<ul>{links(children)}</ul></main><aside><ul>{links(chance.choices(range(pages), k=_RELATED))}</ul></aside>"
        '<footer><a href="https://elsewhere.invalid/">Elsewhere</a></footer></body></html>'
    ).encode()


@contextmanager
def served_site(pages: int) -> Iterator[str]:
    """The pages are made beforehand, so that the server's time hides little of the crawlers'."""
    answers = {path_of(number): ("text/html; charset=utf-8", page(number, pages)) for number in range(pages)}
    answers |= {f"/static/{n}.png": ("image/png", b"\x89PNG" + _LETTERS.randbytes(20_000)) for n in range(_PICTURES)}
    answers["/static/site.css"] = "text/css", b"body { margin: 0 auto; max-width: 60em }\n" * 200
    answers["/static/site.js"] = "text/javascript", b"document.documentElement.className = 'js';\n" * 200

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            content_type, body = answers.get(self.path, ("text/plain", b""))
            head = f"HTTP/1.1 {'200 OK' if body else '404 Not Found'}\r\nContent-Type: {content_type}\r\n"
            self.wfile.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        process = multiprocessing.get_context("fork").Process(target=server.serve_forever, daemon=True)
        process.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            process.terminate()


def check_whole(archive: Path, site: str, pages: int) -> None:
    with archive.open("rb") as file:
        taken = Counter(
            record.rec_headers["WARC-Target-URI"].strip("<>")
            for record in ArchiveIterator(file, check_digests="raise")
            if record.rec_type == "response" and record.http_headers["Content-Type"].startswith("text/html")
        )
    if taken != Counter(site + path_of(number)[1:] for number in range(pages)):
        raise SystemExit(f"{archive.name} holds {len(taken):,} pages in {taken.total():,} records, of {pages:,}.")


def run_once(tool: str, site: str, pages: int) -> tuple[float, float, float]:
    """The seconds by the clock and of CPU, and the peak in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        archive, started = Path(folder, f"{tool}.warc.gz"), time.perf_counter()
        if tool == "mob":
            _lines, cpu, peak = measure_mob("crawl", site, "--delay", "0", "--json", "--out", str(archive))
        else:
            flags = ("--recursive", "--level=inf", "--page-requisites", "--quiet", "--no-proxy", "--delete-after")
            _lines, cpu, peak = measure_command(tool, *flags, "-P", folder, f"--warc-file={folder}/{tool}", site)
        seconds = time.perf_counter() - started
        check_whole(archive, site, pages)
    return seconds, cpu, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-wget", action="store_true")
    asked = parser.parse_args()
    tools = ["mob", "wget"] if shutil.which("wget") and not asked.no_wget else ["mob"]
    with served_site(asked.pages) as site:
        rounds = [{tool: run_once(tool, site, asked.pages) for tool in tools} for _ in range(asked.rounds)]
    print(f"A generated site of {asked.pages:,} pages, each archived once. Medians of {asked.rounds} rounds, in turn.")
    medians = {tool: [*map(statistics.median, zip(*(each[tool] for each in rounds), strict=True))] for tool in tools}
    for tool, (seconds, cpu, peak) in medians.items():
        report(f"{tool}: time", seconds, "s")
        report(f"{tool}: CPU time", cpu, "s")
        report(f"{tool}: peak memory", peak, "MiB", at_most=300 if tool == "mob" else None)
    if "wget" in medians:
        report("mob's time over wget's", medians["mob"][0] / medians["wget"][0], "×", at_most=2)
        report("mob's CPU time over wget's", medians["mob"][1] / medians["wget"][1], "×")


if __name__ == "__main__":
    main()
