"""The speed of the metrics, of agreement and of fusion, and the distance from the golden results."""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.reporting import ROOT, data_folder, report
from pageseg.consensus.fusion import fusion
from pageseg.geometry import Block
from pageseg.metrics import bcubed
from pageseg.metrics.agreement import agreement
from pageseg.metrics.edges import make_edge_images
from pageseg.metrics.page_files import read_page_files


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time, repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return median(times)


def _children_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


def golden_errors() -> None:
    errors, likenesses = [], []
    for path in data_folder("metrics").glob("*/expected.json"):
        files, expected = read_page_files(path.with_name("segmentations.json")), json.loads(path.read_text())
        layout, edges = files.layout(), files.edge_images()
        for pair in expected["pairs"]:
            scores = bcubed(files.blocks(pair["candidate"]), files.blocks(pair["truth"]), layout, edges)
            for name, score in scores.items():
                errors += [abs(value - (pair[name][figure] or 0)) for figure, value in score.to_json().items()]
        if "fusion" in expected:
            fused = [voted.block for voted in fusion([files.blocks(n) for n in expected["fusion"]["segmentations"]])]
            likenesses.append(bcubed(fused, read_page_files(path.with_name("fused.json")).blocks())["pixels"].f1)
    report(f"largest error in {len(errors)} golden figures", max(errors), at_most=1e-6)
    report(f"least pixel F1 against {len(likenesses)} golden fusions", min(likenesses), at_least=0.98)


def webis_page() -> None:
    path = data_folder("metrics") / "webis-000000" / "segmentations.json"
    files = read_page_files(path)
    workers = [name for name in files.page.segmentations if name.endswith(".fitted")]
    people, truth = [files.blocks(name) for name in workers], files.blocks("majority-vote")
    parts = files.layout(), files.edge_images()
    slowest = max(seconds(partial(bcubed, blocks, truth, *parts)) for blocks in people)
    report("five metrics for one pair, slowest worker", slowest, "CPU s", at_most=0.25)
    report("agreement of five workers, five metrics", seconds(lambda: agreement(people, *parts)), "CPU s", at_most=1)
    command = [sys.executable, "-m", "mob", "evaluate", "--json", "--truth", str(path), "--candidate", str(path)]
    command += ["--truth-name", "majority-vote", "--candidate-name", workers[0]]
    run = partial(subprocess.run, command, cwd=ROOT, check=True, capture_output=True)
    report("mob evaluate, whole process", seconds(run, _children_time), "CPU s", at_most=1)
    report("mob evaluate, whole process, by the clock", seconds(run, time.perf_counter, repeats=3), "s")


def unsteady_grid(columns: int, rows: int, size: int, error: int, generator: random.Random) -> list[Block]:
    def off(edge: int) -> int:
        return edge + generator.randint(-error, error)

    cells = ((x * size, y * size, (x + 1) * size, (y + 1) * size) for x in range(columns) for y in range(rows))
    return [Block.from_edges(off(left), off(top), off(right), off(bottom)) for left, top, right, bottom in cells]


def large_inputs() -> None:
    generator = random.Random(0)
    for count in (20, 200):
        crowd = [unsteady_grid(4, 5, 330, 12, generator) for _ in range(count)]
        report(f"fusion of {count} contributors × 20 blocks", seconds(partial(fusion, crowd), repeats=1), "CPU s")
    for rows in (10, 100):
        first, second = (unsteady_grid(50, rows, 27, 1, generator) for _ in range(2))
        report(
            f"pixels for two segmentations of {50 * rows} blocks",
            seconds(partial(bcubed, first, second), repeats=1),
            "CPU s",
        )
    screenshots = [path.read_bytes() for path in sorted(data_folder("segmentation").glob("*/screenshot.png"))[:9]]
    times = [seconds(partial(make_edge_images, screenshot), repeats=1) for screenshot in screenshots]
    report("both edge images of a screenshot, median of 9", median(times), "CPU s")


if __name__ == "__main__":
    golden_errors()
    webis_page()
    large_inputs()
