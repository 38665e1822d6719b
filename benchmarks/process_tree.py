"""What a process and all that it started use (Linux)."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from benchmarks.reporting import ROOT

# A small process stands between, because a child's peak memory starts at its parent's.
_MEASURE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "usage = resource.getrusage(resource.RUSAGE_CHILDREN); print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"
)


def measure_mob(*arguments: str, environment: Mapping[str, str] | None = None) -> tuple[list[bytes], float, float]:
    return measure_command(sys.executable, "-m", "mob", *arguments, environment=environment)


def measure_command(*words: str, environment: Mapping[str, str] | None = None) -> tuple[list[bytes], float, float]:
    """The command's lines of output, its CPU seconds, and its peak memory in MiB."""
    command = [sys.executable, "-c", _MEASURE, *words]
    *lines, usage = subprocess.check_output(command, cwd=ROOT, env=environment).splitlines()
    seconds, kilobytes = map(float, usage.split())
    return lines, seconds, kilobytes / 1024


def family(pid: int) -> list[int]:
    members = [pid]
    for member in members:
        with contextlib.suppress(OSError):
            for children in Path(f"/proc/{member}/task").glob("*/children"):
                members += map(int, children.read_text().split())
    return members


def cpu_seconds(pid: int) -> float:
    """The whole family's, those that have ended included."""
    ticks = 0
    for member in family(pid):
        with contextlib.suppress(OSError):
            ticks += sum(map(int, Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")
