"""A page 50,000 px tall: whether every pixel is right, and the memory that `mob capture` takes (Linux)."""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.process_tree import family
from benchmarks.reporting import ROOT, report

HEIGHT, BAND = 50_000, 10


def band_colours() -> np.ndarray:
    return np.random.default_rng(0).integers(0, 256, (HEIGHT // BAND, 3), dtype=np.uint8)


def mebibytes(pid: int) -> float:
    """The proportional set size, which counts memory that processes share once in all."""
    with contextlib.suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
    return 0


def report_capture(page: Path, most_mebibytes: int) -> None:
    """Captures the page into its own folder."""
    start = time.perf_counter()
    worker = subprocess.Popen([sys.executable, "-m", "mob", "capture", page, "--out", page.parent], cwd=ROOT)
    own = whole = 0.0
    while worker.poll() is None:
        sizes = [mebibytes(pid) for pid in family(worker.pid)]
        own, whole = max(own, sizes[0]), max(whole, sum(sizes))
        time.sleep(0.1)
    if worker.returncode:
        sys.exit("The capture failed.")
    report("time, with the start of Chromium", time.perf_counter() - start, "s")
    report("peak memory of the worker", own, "MiB", at_most=most_mebibytes)
    report("peak memory with Playwright and Chromium", whole, "MiB", at_most=most_mebibytes)


def main() -> None:
    colours = band_colours()
    bands = "".join(f'<div style="height:{BAND}px;background:rgb({r},{g},{b})"></div>' for r, g, b in colours)
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "tall.html")
        page.write_text(f'<!doctype html><body style="margin:0">{bands}<script>document.title = "tall"</script>')
        report_capture(page, most_mebibytes=1024)
        with Image.open(Path(folder, "screenshot.png")) as image:
            pixels = np.asarray(image.convert("RGB"))
    wrong = (pixels != np.repeat(colours, BAND, axis=0)[:, None, :]).any(axis=2).sum()
    report(f"wrong pixels of {pixels.shape[1]:,} × {pixels.shape[0]:,}", wrong, at_most=0)


if __name__ == "__main__":
    main()
