import os
import re
import subprocess
import sys

from benchmarks.__main__ import all_benchmarks
from tests.support.data import ROOT


def test_make_bench_runs_every_benchmark_that_the_figures_name():
    named = set(re.findall(r"python -m benchmarks\.(\w+)", (ROOT / "docs/figures.md").read_text()))
    assert named
    assert named <= set(all_benchmarks())


def test_it_goes_on_after_a_failure_and_sums_up(tmp_path):
    command = [sys.executable, "-m", "benchmarks", "absent", "capture_layout"]
    without_data = {**os.environ, "MOB_SHARED_DATA": str(tmp_path)}
    done = subprocess.run(command, cwd=ROOT, env=without_data, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stdout.endswith("0 of 2 ran to their end.\nSkipped: capture_layout\nFailed: absent\n")
